/** Keeps a host's copy of the conversations' records current, reading as few of them as it can. */
import type { Conversation } from "../conversations/conversation.ts";
import { type ConversationStore, isSameListing } from "../conversations/store.ts";
import { debugError } from "../debug.ts";
import { messageOf } from "../error.ts";
import { serially } from "../serial.ts";
import { oneLine } from "../text.ts";
import { NO_OTHER_AGENTS, type OtherAgents, otherAgentsIn } from "../view/other-agents.ts";

export interface AgentsSource {
  store(): Promise<ConversationStore>;
  /** The id of the host's own conversation. */
  ownId(): Promise<string>;
  /** Conversations to read even if they have no prompt or failure. */
  wantedIds(): string[];
  onChange(): void;
}

export class AgentsReader {
  /** All that was read, with the host's own conversation. It is the same array until something changes. */
  all: readonly Conversation[] = [];
  others: OtherAgents = NO_OTHER_AGENTS;
  readonly #source: AgentsSource;
  #ownId: string | undefined;

  constructor(source: AgentsSource) {
    this.#source = source;
  }

  /** Resolves after a read that began later than the call. It never fails: the cause goes in `others.fault`. */
  readonly read = serially(async () => {
    const before = this.others;
    try {
      await this.#readRecords();
    } catch (error) {
      if (!before.fault) debugError("read the agents' records", error);
      const fault = oneLine(messageOf(error));
      if (fault !== before.fault) [this.all, this.others] = [[], { ...NO_OTHER_AGENTS, fault }];
    }
    if (this.others !== before) this.#source.onChange();
  });

  async #readRecords(): Promise<void> {
    const store = await this.#source.store();
    const waiting = await store.list({ only: "waits" });
    const wanted = new Set(this.#source.wantedIds());
    // With nothing to show, which is most of the time, the host is not asked for the id.
    const ownId = waiting.length > 0 || wanted.size > 0 ? await this.#source.ownId() : undefined;
    const missing = [...wanted].filter((id) => id !== ownId && !waiting.some((each) => each.id === id));
    // One that is on another machine cannot be read while the server is away, which must not hide this machine's prompts.
    const readOrKeep = (id: string) =>
      store
        .read(id)
        .catch((error) => debugError("read an agent's record", error) ?? this.all.find((each) => each.id === id));
    const extra = await Promise.all(missing.map(readOrKeep));
    const all = [...waiting, ...extra.filter((each) => each !== undefined)];
    if (isSameListing(all, this.all) && ownId === this.#ownId && !this.others.fault) return;
    [this.all, this.#ownId] = [all, ownId];
    this.others = otherAgentsIn(all, ownId ?? "");
  }
}
