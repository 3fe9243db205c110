/** The interface of a store of conversations' records, and the store that keeps none. */
import type { Actor } from "../actor.ts";
import { InboxError } from "../error.ts";
import type { ConversationAction } from "./action.ts";
import type { Conversation } from "./conversation.ts";

export interface ConversationChange {
  /** As it is afterwards. Nothing if there is no such record. */
  conversation?: Conversation;
  /** False if the action changed nothing. For `take-answer`, `mark-message`, `take-stop` and `ring`: someone else was first. */
  isChanged: boolean;
}

/** Where conversations' records are kept. All that it returns has liveness.ts applied. Every failure is an InboxError. */
export interface ConversationStore {
  /**
   * Every conversation, in no order. It returns the same array for as long as nothing changes, so it is cheap to poll.
   * With `only: "waits"` a store may leave out those with no prompt or failure, and so not check their processes.
   */
  list(options?: { only: "waits" }): Promise<readonly Conversation[]>;
  read(id: string): Promise<Conversation | undefined>;
  /** Resolves only once the change is stored. */
  dispatch(id: string, action: ConversationAction, actor: Pick<Actor, "role">): Promise<ConversationChange>;
}

/** A store that can say when it changes. */
export interface LiveConversationStore extends ConversationStore {
  /**
   * Resolves once changes are being noticed, with the function that stops it. No id means any conversation, as when a
   * process may have ended. With `onlyId`, it reports changes to that one record, and watches no process.
   */
  watch(onChange: (id?: string) => void, onlyId?: string): Promise<() => Promise<void>>;
}

const NONE: readonly Conversation[] = [];

/** The store for `AGENT_INBOX_WAITS=0`. */
export const NO_CONVERSATIONS: LiveConversationStore = {
  list: async () => NONE,
  read: async () => undefined,
  async dispatch() {
    throw new InboxError("invalid", "AGENT_INBOX_WAITS=0 has turned this off. Unset it, and restart the agent.");
  },
  watch: async () => async () => {},
};

/** Whether two listings hold the very same records. A store gives the same object until a record changes. */
export const isSameListing = (a: readonly Conversation[], b: readonly Conversation[]): boolean =>
  a.length === b.length && a.every((each, index) => each === b[index]);
