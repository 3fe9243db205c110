/** Gives the person's messages to a thread of Codex's daemon, and finds out whether each arrived. */
import { randomUUID } from "node:crypto";
import { EventEmitter, on } from "node:events";
import type { Message } from "../../../inbox/conversations/conversation.ts";
import { timeOf } from "../../../inbox/item.ts";
import { type Daemon, isRefusal } from "./daemon.ts";
import type { DaemonEvent } from "./protocol.ts";
import type { Subscription } from "./subscription.ts";

const HELD_AFTER_INTERRUPT = "Its turn was interrupted. The message goes when its next turn starts.";

export function createMessenger(daemon: Daemon, threadId: string, subscription: Subscription, mayTell: () => boolean) {
  const events = new EventEmitter();
  /** When an interrupt dropped a message. Sending it again would restart what the person has just stopped. */
  let droppedAt: number | undefined;

  /** `turn/start` starts a turn, or adds to the running one. With no settings in it, it changes none. */
  async function send(text: string, isJoined: boolean): Promise<boolean> {
    const id = randomUUID();
    const later = on(events, "event") as AsyncIterableIterator<[DaemonEvent]>;
    try {
      const input = [{ type: "text", text, text_elements: [] }];
      const { turn } = await daemon.call("turn/start", { threadId, clientUserMessageId: id, input });
      // A thread with no prompt yet takes no subscriber, and has no running turn that could drop the message.
      if (!isJoined) return true;
      for await (const [{ method, params }] of later) {
        if (params.item?.clientId === id) return true;
        if (method !== "turn/completed" || params.turn?.id !== turn.id) continue;
        if (params.turn.status !== "interrupted") break;
        droppedAt = Date.now();
        return false;
      }
      throw new Error("The turn ended without the message.");
    } catch (error) {
      // Codex refuses one during a review or a compaction.
      if (isRefusal(error)) return false;
      throw error;
    } finally {
      await later.return?.();
    }
  }

  return {
    tell: (text: string): Promise<boolean> =>
      subscription.whileJoined(
        async (isJoined) => mayTell() && (isJoined || !subscription.isActive()) && send(text, isJoined),
      ),
    whyHeld: (): string | undefined => (droppedAt === undefined ? undefined : HELD_AFTER_INTERRUPT),

    handle: (event: DaemonEvent): void => void events.emit("event", event),

    /** Ends the hold. Given the record's messages, it does so only if the person has sent one since. */
    release(messages?: Message[]): void {
      if (!messages || messages.some(({ sentAt }) => timeOf(sentAt) > (droppedAt ?? Infinity))) droppedAt = undefined;
    },

    end(): void {
      if (events.listenerCount("error") > 0) events.emit("error", new Error("The conversation has ended."));
    },
  };
}
