/** Asks for the alerts of waits only when one can be due, so that a host may call it at every poll. */
import { claimWaitAlerts } from "../claim-alerts.ts";
import type { Conversation } from "../conversations/conversation.ts";
import type { ConversationStore } from "../conversations/store.ts";
import { type Alert, alertForWaits } from "../view/alert.ts";

export class WaitRinger {
  /** When to ask again, even if nothing changes. */
  nextAt: number | undefined;
  readonly #openedAt = Date.now();
  #asked: readonly Conversation[] | undefined;

  /** Whether anything may be due that was not at the last `claim` or `skip`. */
  isDue(conversations: readonly Conversation[]): boolean {
    return conversations.length > 0 && (conversations !== this.#asked || Date.now() >= (this.nextAt ?? Infinity));
  }

  /** Resolves with the alert that this host, and no other, should raise now. */
  async claim(store: ConversationStore, conversations: readonly Conversation[]): Promise<Alert | undefined> {
    const { waits, nextAt } = await claimWaitAlerts(store, conversations, Date.now(), this.#openedAt);
    [this.#asked, this.nextAt] = [conversations, nextAt];
    return alertForWaits(waits);
  }

  /** Leaves the alerts to other surfaces, as a host with no screen must. */
  skip(conversations: readonly Conversation[]): void {
    [this.#asked, this.nextAt] = [conversations, undefined];
  }
}
