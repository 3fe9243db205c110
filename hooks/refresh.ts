import type { EngineInterface, Timer } from "claude-code";
import { type Delivery, settleQuietly } from "../src/inbox/agents/delivery.ts";
import { wakeIfDue } from "../src/inbox/agents/wake.ts";
import { debugError, ignoreError } from "../src/inbox/debug.ts";
import { messageOf } from "../src/inbox/error.ts";
import { type Inbox, isOpen } from "../src/inbox/item.ts";
import { MINUTE, SECOND } from "../src/inbox/limits.ts";
import { isInUndoWindow, isUndelivered, nextDeadline } from "../src/inbox/rules/delivery.ts";
import { serially } from "../src/inbox/serial.ts";
import { oneLine } from "../src/inbox/text.ts";
import { elsewhereOf, justClosedIn, rowsIn } from "../src/inbox/view/list-contents.ts";
import { announce } from "./announce.ts";
import { noticeCompaction } from "./compaction.ts";
import { appendNote } from "./note.ts";
import { agentCaller, callerAs, session } from "./session.ts";

/**
 * A mod cannot watch files, and a spawned watcher would need Node. So it polls, one `stat` a time:
 * quickly while there is something to answer, and slowly while there is not.
 */
const BUSY_MS = 150;
const IDLE_MS = 2 * SECOND;
const ELSEWHERE_MS = 5 * SECOND;

/** A server tells of each change as it happens. Polling covers for a stream that a proxy or another plugin holds back. */
const SERVER_BUSY_MS = 2 * SECOND;
const SERVER_IDLE_MS = 10 * SECOND;

let timer: Timer | undefined;
let drawn = "";
/** The list as last acted on. A tool call may have put a newer one on the screen. */
let seen: Inbox | undefined;
let lookedAroundAt = -Infinity;
let isWatching = false;
let lookInTurn: (() => Promise<void>) | undefined;

/** Reads the list, acts on what has changed, and sets the next look. Never fails: a fault goes to the band. */
export function refresh($: EngineInterface): Promise<void> {
  lookInTurn ??= serially(() => look($).catch(ignoreError("refresh the list")));
  return lookInTurn();
}

async function look($: EngineInterface): Promise<void> {
  timer?.cancel();
  const before = seen;
  try {
    const { store, project } = await callerAs($, "script");
    await watchServer($);
    seen = await store.read(project);
    session.inbox = seen;
    session.fault = undefined;
    session.notice = await store.noticeFor?.(project);
  } catch (error) {
    if (!session.fault) debugError("read the list", error);
    session.fault = oneLine(messageOf(error));
  }
  const inbox = session.fault ? undefined : session.inbox;
  redraw($, inbox !== before);
  if (inbox) await react($, inbox, before).catch(ignoreError("act on a change"));
  timer = $.clock.after(pauseAfter(inbox, Date.now()), () => void refresh($));
}

function pauseAfter(inbox: Inbox | undefined, now: number): number {
  const isBusy = inbox?.items.some((item) => isOpen(item) || isInUndoWindow(item, now));
  if (!session.choice?.watch) return isBusy ? BUSY_MS : IDLE_MS;
  const pause = !inbox || isBusy || justClosedIn(inbox, now) ? SERVER_BUSY_MS : SERVER_IDLE_MS;
  return Math.min(pause, (nextDeadline(inbox?.items ?? [], now) ?? Infinity) - now + 1);
}

async function watchServer($: EngineInterface): Promise<void> {
  const watch = session.choice?.watch;
  if (!watch || isWatching) return;
  isWatching = true;
  await watch((key) => {
    if (key === undefined || key === session.location?.project.key) void refresh($);
  });
}

/** Draws again only when something would look different, which time alone can bring about. */
function redraw($: EngineInterface, hasChanged: boolean): void {
  const now = Date.now();
  const { inbox, fault, elsewhere, notice, isStopped } = session;
  const rows = inbox ? rowsIn(inbox, now).length : 0;
  const looks = [
    fault,
    elsewhere,
    notice,
    isStopped,
    rows,
    inbox && justClosedIn(inbox, now)?.n,
    rows && Math.floor(now / MINUTE),
  ];
  if ((hasChanged && !fault) || looks.join() !== drawn) $.ui.invalidate("ui.render");
  drawn = looks.join();
}

async function react($: EngineInterface, inbox: Inbox, before: Inbox | undefined): Promise<void> {
  if (inbox.items.some(isUndelivered)) await wake($, inbox);
  if (before && before !== inbox && before.project === inbox.project) await announce($, inbox, before);
  if (performance.now() - lookedAroundAt > ELSEWHERE_MS) await lookAround($, inbox);
}

function whyNotWake(): string | undefined {
  if (!session.canWake) return "waking is off";
  return session.isStopped ? "the person stopped the agent" : undefined;
}

async function submit($: EngineInterface, delivery: Delivery): Promise<void> {
  if (!session.deliveryState.told) await appendNote($);
  const result = await $.prompt.submit({ text: delivery.text, wait: false }).catch(ignoreError("submit a wake"));
  const isDelivered = result !== undefined && result.drop === undefined;
  session.isStopped ||= !isDelivered;
  session.hasToldInTurn ||= isDelivered;
  await settleQuietly(delivery, isDelivered);
}

async function wake($: EngineInterface, inbox: Inbox): Promise<void> {
  const target = { caller: await agentCaller($), state: session.deliveryState, whyNot: whyNotWake };
  // Mid-turn a submit resolves only with the next tool result, so nothing waits for it.
  await wakeIfDue(inbox, target, (delivery) => void submit($, delivery));
}

/** What need not be fresh: other projects, which show only beside this one's rows, and the context's size. */
async function lookAround($: EngineInterface, inbox: Inbox): Promise<void> {
  const hasRows = rowsIn(inbox, Date.now()).length > 0;
  if (!hasRows && !session.isWorking) return;
  lookedAroundAt = performance.now();
  if (session.isWorking) await noticeCompaction($);
  if (!hasRows) return;
  const { store, project } = await callerAs($, "script");
  const others = (await store.projects()).filter((listed) => listed.project.key !== project.key);
  session.elsewhere = elsewhereOf(others, Date.now());
  redraw($, false);
}
