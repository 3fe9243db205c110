import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Delivery, takeNote, takeWake } from "../src/inbox/agents/delivery.ts";
import { isRecord } from "../src/inbox/arguments.ts";
import type { Inbox } from "../src/inbox/item.ts";
import { SECOND } from "../src/inbox/limits.ts";
import { dueTo, isWorthWaking } from "../src/inbox/rules/delivery.ts";
import { excerpt } from "../src/inbox/text.ts";
import { endingOf } from "../src/inbox/view/facts.ts";
import { agentCaller, canWake, KEY, type Session } from "./session.ts";

/** The longest that a prompt waits for its note. What misses one prompt goes with the next. */
const NOTE_MS = SECOND;

/** The type of the session entries that name recalled messages. */
const RECALLED = `${KEY}-recalled`;

/** What pi keeps with a message of ours, and never sends to the model. */
export interface Details {
  id: string;
  /** What the person sees in its place. */
  summary: string[];
}

export type Messenger = ReturnType<typeof createMessenger>;

function idOf(message: unknown): string | undefined {
  const isOurs = isRecord(message) && message.customType === KEY && isRecord(message.details);
  return isOurs ? (message.details as Details).id : undefined;
}

const summaryOf = ({ items }: Delivery): string[] =>
  items.map((item) => {
    const words = [item.choice, item.note].flatMap((text) => (text ? `: ${excerpt(text, 200)}` : [])).join("");
    return `${item.n} ${excerpt(item.title, 80)} → ${item.status === "open" ? "reopened" : endingOf(item)}${words}`;
  });

/**
 * Carries deliveries to the model. One counts as delivered only when its message enters the conversation, because Esc
 * empties pi's queue without a word. An error or an abort over RPC leaves the queue as it is, and an extension cannot
 * tell which happened. So a delivery that missed its run is recalled: sent afresh, and its first message kept from the
 * model should it turn up after all.
 */
export function createMessenger(session: Session) {
  const { pi, deliveryState, stopped } = session;
  const underWay = new Map<string, Delivery>();
  const recalled = new Set<string>();
  let pausedUntil = 0;

  // A claim that cannot be settled lapses by itself.
  const settle = (delivery: Delivery | undefined, isDelivered: boolean) =>
    delivery?.settle(isDelivered).catch(() => undefined);

  function messageFor(delivery: Delivery, display: boolean) {
    const details: Details = { id: crypto.randomUUID(), summary: summaryOf(delivery) };
    underWay.set(details.id, delivery);
    return { customType: KEY, content: delivery.text, display, details };
  }

  pi.on("session_start", (_, ctx) => {
    for (const entry of ctx.sessionManager.getEntries()) {
      if (entry.type === "custom" && entry.customType === RECALLED) recalled.add(String(entry.data));
    }
  });

  pi.on("message_end", ({ message }) => {
    const id = idOf(message) ?? "";
    void settle(underWay.get(id), true);
    underWay.delete(id);
  });

  pi.on("context", ({ messages }) => {
    const kept = messages.filter((message) => !recalled.has(idOf(message) ?? ""));
    return kept.length < messages.length ? { messages: kept } : undefined;
  });

  return {
    isRecalled: (id: string): boolean => recalled.has(id),
    pausedUntil: (): number => pausedUntil,

    /** Starts no turn for `ms`. Each pause replaces the last, so 0 ends one. */
    pause(ms: number): void {
      pausedUntil = Date.now() + ms;
      session.nudge();
    },

    /** The hidden message for a prompt. No fault of ours, slow or loud, may hold the prompt up. */
    async note(ctx: ExtensionContext) {
      const taking = agentCaller(session, ctx)
        .then((caller) => takeNote(caller, deliveryState))
        .catch(() => undefined);
      const delivery = await Promise.race([taking, new Promise<void>((giveUp) => setTimeout(giveUp, NOTE_MS).unref())]);
      if (delivery) return messageFor(delivery, false);
      void taking.then((late) => settle(late, false));
      return undefined;
    },

    /** Starts a turn with the answers that are worth one, or hands them to the turn that is running. */
    async wake(ctx: ExtensionContext, inbox: Inbox): Promise<void> {
      const conversation = ctx.sessionManager.getSessionId();
      const due = dueTo(inbox, conversation, Date.now());
      if (!canWake(ctx) || Date.now() < pausedUntil) return;
      if (!due.some((item) => !stopped.has(item.id) && isWorthWaking(item, conversation))) return;
      const delivery = await takeWake(await agentCaller(session, ctx), deliveryState);
      if (!delivery || Date.now() < pausedUntil) return settle(delivery, false);
      stopped.clear();
      pi.sendMessage(messageFor(delivery, true), { triggerTurn: true, deliverAs: "steer" });
    },

    /** Takes back every delivery that has not entered the conversation. */
    async recall({ isStopped = false } = {}): Promise<void> {
      const missed = [...underWay];
      underWay.clear();
      for (const [id, { items }] of missed) {
        recalled.add(id);
        pi.appendEntry(RECALLED, id);
        if (isStopped) for (const item of items) stopped.add(item.id);
      }
      await Promise.all(missed.map(([, delivery]) => settle(delivery, false)));
      session.nudge();
    },
  };
}
