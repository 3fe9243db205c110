import { type Delivery, isWakingOn, takeWake } from "../inbox/agents/delivery.ts";
import { type Item, isOpen } from "../inbox/item.ts";
import { SECOND } from "../inbox/limits.ts";
import { askerOf, isOwed, isWorthWaking, nextDeadline } from "../inbox/rules/delivery.ts";
import { conversationsFolder, slips } from "../local/conversations.ts";
import { type Following, follow } from "../local/follow.ts";
import { isAttendedClaudeCode } from "../local/marker.ts";
import { isProcessAlive } from "../local/process.ts";
import { openStore } from "../local/store.ts";
import { watchFolder } from "../local/watch.ts";
import { arrive, type HookEvent } from "./hook-arrival.ts";

/** With `asyncRewake`, this starts a turn with whatever is on standard error. */
const EXIT_WAKE = 2;
/** A host that is killed cannot end its hooks. */
const HOST_CHECK_MS = 10 * SECOND;

function mayWake(item: Item, conversation: string): boolean {
  const asker = askerOf(item, conversation);
  return asker !== undefined && (isOpen(item) || (isOwed(item, asker) && isWorthWaking(item, conversation)));
}

/**
 * Waits while Claude Code is idle with questions open, and not otherwise: the next prompt or the next waiter
 * dismisses this one. So nothing is handed over mid-turn, where Esc would drop it.
 */
export async function wakeClaudeCode(event: HookEvent): Promise<void> {
  // Other hosts read Claude Code's settings too, and would sit through the wait.
  if (!process.env.CLAUDE_PID || !isAttendedClaudeCode() || !isWakingOn(process.env.AGENT_INBOX_WAKE)) return;
  if (!isProcessAlive(event.seat.pid)) return;
  const store = openStore();
  const caller = { ...(await arrive(event)), store };
  const waiter = slips.waiter(event.seat);
  const self = crypto.randomUUID();
  await waiter.write(self);

  let following: Following | undefined;
  let finish: (delivery?: Delivery) => void = () => undefined;
  const finished = new Promise<Delivery | undefined>((resolve) => {
    finish = resolve;
  });

  async function look(): Promise<number | undefined> {
    if (!isProcessAlive(event.seat.pid) || (await waiter.read()) !== self) return void finish();
    const delivery = await takeWake(caller, {});
    const { items } = await store.read(caller.project);
    if (delivery || !items.some((item) => mayWake(item, event.conversation))) return void finish(delivery);
    return Math.min(Date.now() + HOST_CHECK_MS, nextDeadline(items, Date.now()) ?? Infinity);
  }

  const unwatch = watchFolder(conversationsFolder(), (name = waiter.name) => {
    if (name === waiter.name) following?.nudge();
  });
  // A damaged file may be repaired, so a fault is no reason to stop waiting.
  following = await follow(store, caller.project, () => look().catch(() => Date.now() + HOST_CHECK_MS));
  const delivery = await finished;
  unwatch();
  await following.stop();
  if (!delivery) return;
  const isSent = await new Promise<boolean>((resolve) =>
    process.stderr.write(delivery.text, (error) => resolve(!error)),
  );
  process.exitCode = EXIT_WAKE;
  await delivery.settle(isSent);
}
