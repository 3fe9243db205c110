/** Keeps pi's copy of the list current, and on a change redraws the widget, notifies and wakes the conversation. */

import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { claimAlerts } from "../src/inbox/claim-alerts.ts";
import { debugError, ignoreError } from "../src/inbox/debug.ts";
import { messageOf } from "../src/inbox/error.ts";
import { type Inbox, timeOf } from "../src/inbox/item.ts";
import { MINUTE, SECOND } from "../src/inbox/limits.ts";
import { nextDeadline } from "../src/inbox/rules/delivery.ts";
import type { Caller } from "../src/inbox/store.ts";
import { oneLine } from "../src/inbox/text.ts";
import { readNotifySetting } from "../src/inbox/view/alert.ts";
import { arrivalsIn, elsewhereOf, justClosedIn, RECEIPT_MS, rowsIn } from "../src/inbox/view/list-contents.ts";
import { alert } from "../src/local/alert.ts";
import { follow } from "../src/local/follow.ts";
import type { DeliveryQueue } from "./delivery-queue.ts";
import { listOf } from "./list.ts";
import { followAgents } from "./other-agents.ts";
import { callerAs, type Session } from "./session.ts";
import { mountWidget } from "./widget.ts";

/** How soon to read the list again after an error. */
const RETRY_MS = 5 * SECOND;

/** Returns the next time at which what is shown or owed changes without a change to the list. */
function nextRefreshAt(inbox: Inbox, pausedUntil: number, now: number): number {
  const times = [
    nextDeadline(inbox.items, now) ?? 0,
    timeOf(justClosedIn(inbox, now)?.closedAt) + RECEIPT_MS,
    rowsIn(inbox, now).length > 0 ? now + MINUTE : 0,
    pausedUntil,
  ];
  return Math.min(...times.filter((time) => time > now));
}

async function alertForArrivals({ tui }: Session, caller: Caller, inbox: Inbox, before: Inbox): Promise<void> {
  if (!tui || !readNotifySetting(process.env.AGENT_INBOX_NOTIFY).isOn) return;
  const items = await claimAlerts(caller, arrivalsIn(inbox, before, Date.now()));
  if (items.length > 0) tui.terminal.write("\x07");
  alert(items, caller.project);
}

/** Follows the inbox folder until the returned function is called. After that, pi throws at any use of `ctx`. */
async function watch(session: Session, deliveries: DeliveryQueue, ctx: ExtensionContext): Promise<() => Promise<void>> {
  const caller = await callerAs(session, ctx, "script");
  const { project } = caller;
  const { store } = session;
  const widget = mountWidget(session, ctx);
  const { waits } = listOf(session, ctx);
  let seen: Inbox | undefined;
  let isStopped = false;

  async function readList(): Promise<number | undefined> {
    const inbox = await store.read(project).catch((error) => oneLine(messageOf(error)));
    session.notice = await store.noticeFor?.(project);
    if (isStopped) return undefined;
    const now = Date.now();
    Object.assign(session, typeof inbox === "string" ? { fault: inbox } : { inbox, fault: undefined });
    widget.draw();
    if (typeof inbox === "string") return undefined;
    const before = seen;
    seen = inbox;
    if (before !== inbox) agents.refresh();
    if (!before || rowsIn(before, now).length === 0 || session.isPicking) otherProjects.refresh();
    if (before && before !== inbox) await alertForArrivals(session, caller, inbox, before);
    const retryAt = await deliveries.wake(ctx, inbox);
    return Math.min(retryAt ?? Infinity, nextRefreshAt(inbox, deliveries.pausedUntil(), now));
  }

  // Other projects show only in the heading, and reading them all must not delay this one's rows.
  async function readOtherProjects(): Promise<undefined> {
    const { inbox, isPicking } = session;
    if (!inbox) return;
    const now = Date.now();
    if (!isPicking && !justClosedIn(inbox, now) && rowsIn(inbox, now).length + waits.others.waits.length === 0) return;
    const others = (await store.projects()).filter((listed) => listed.project.key !== project.key);
    session.elsewhere = elsewhereOf(others, Date.now());
    if (!isStopped) widget.draw();
  }

  const otherProjects = await follow(store, undefined, () =>
    readOtherProjects().catch(ignoreError("read the other projects")),
  );
  const agents = await followAgents(session, ctx, () => {
    widget.draw();
    otherProjects.refresh();
  });
  const thisProject = await follow(store, project, () =>
    readList().catch((error) => debugError("refresh the list", error) ?? Date.now() + RETRY_MS),
  );
  session.refresh = thisProject.refresh;
  return async () => {
    isStopped = true;
    widget.remove();
    await Promise.all([thisProject.stop(), otherProjects.stop(), agents.stop()]);
  };
}

export function followList(session: Session, deliveries: DeliveryQueue): void {
  const { pi } = session;
  let stop: (() => Promise<void>) | undefined;

  // pi 0.74 can start a session twice.
  pi.on("session_start", async (_, ctx) => {
    await stop?.();
    stop = ctx.hasUI ? await watch(session, deliveries, ctx) : undefined;
  });
  pi.on("session_shutdown", async () => {
    await stop?.();
    stop = undefined;
  });
  pi.on("session_info_changed", () => session.refresh());
}
