/** Tells a pi conversation when messages arrive in its agent's mailbox. */
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { messageOf } from "../src/inbox/error.ts";
import { type PreviewSubscription, subscriptionOf } from "../src/previews/previews.ts";
import type { DeliveryQueue } from "./delivery-queue.ts";
import { KEY, type Session } from "./session.ts";

const PAUSED_POLL_MS = 200;

async function relay(
  { pi }: Session,
  deliveries: DeliveryQueue,
  listener: PreviewSubscription,
  signal: AbortSignal,
): Promise<void> {
  const { openLocalMailbox } = await import("../src/mailbox/local.ts");
  const { relayPreviews } = await import("../src/mailbox/previews.ts");
  const root = fileURLToPath(new URL("..", import.meta.url));
  const { mailbox, close } = await openLocalMailbox({ root }, { boundTo: listener.agent });
  const inShell = `If you have no such tool, run: agent-inbox mailbox call msg_read_inbox '{"agent":"${listener.agent}"}'`;

  await relayPreviews(mailbox, listener, signal, async (notice) => {
    while (Date.now() < deliveries.pausedUntil()) await sleep(PAUSED_POLL_MS, undefined, { signal });
    const message = { customType: `${KEY}-mailbox`, content: `${notice}\n${inShell}`, display: true };
    pi.sendMessage(message, { triggerTurn: true, deliverAs: "steer" });
    return true;
  }).finally(close);
}

/** Relays previews while a session runs. It loads nothing unless the agent has a name and a trusted sender. */
export function followPreviews(session: Session, deliveries: DeliveryQueue): void {
  const listener = subscriptionOf(process.env.AGENT_INBOX_AGENT, process.env.AGENT_INBOX_TRUSTED);
  if (!listener) return;
  let ending: AbortController | undefined;

  // pi 0.74 can start a session twice.
  session.pi.on("session_start", (_, ctx) => {
    ending?.abort();
    if (!ctx.hasUI) return;
    ending = new AbortController();
    const { signal } = ending;
    relay(session, deliveries, listener, signal).catch((error) => {
      if (!signal.aborted) ctx.ui.notify(`No mailbox previews: ${messageOf(error)}`, "error");
    });
  });
  session.pi.on("session_shutdown", () => ending?.abort());
}
