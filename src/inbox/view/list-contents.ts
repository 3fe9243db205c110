import { PERSON } from "../actor.ts";
import { byNewestClosing, byUrgency, type Inbox, type Item, isOpen, isSnoozed, timeOf } from "../item.ts";
import { SECOND } from "../limits.ts";
import { isInUndoWindow } from "../rules/delivery.ts";
import type { ProjectListing } from "../store.ts";
import { closerOf } from "./facts.ts";
import { projectName } from "./names.ts";

/** Decides which items a list shows, in what order, and how many wait. It does no drawing. */

/** How long "Closed 2 · undo" stays after a click. */
export const RECEIPT_MS = 8 * SECOND;

export interface Counts {
  waiting: number;
  blocking: number;
  snoozed: number;
  /** Conversations in these states. See `countsWith`. */
  working?: number;
  unknown?: number;
}

export function countsOf(items: readonly Item[], now: number): Counts {
  const open = items.filter(isOpen);
  const waiting = open.filter((item) => !isSnoozed(item, now));
  const blocking = waiting.filter((item) => item.blocking).length;
  return { waiting: waiting.length, blocking, snoozed: open.length - waiting.length };
}

export const waitingIn = (inbox: Inbox, now: number): Item[] =>
  inbox.items.filter((item) => isOpen(item) && !isSnoozed(item, now)).sort(byUrgency);

/**
 * Whether the item has a row among the waiting ones. A closed item keeps its row while it can be undone, so that no row
 * jumps.
 */
export const hasRow = (item: Item, now: number): boolean =>
  isOpen(item) ? !isSnoozed(item, now) : isInUndoWindow(item, now);

export const rowsIn = (inbox: Inbox, now: number): Item[] =>
  inbox.items.filter((item) => hasRow(item, now)).sort(byUrgency);

/** The waiting rows, followed by the snoozed items. */
export const listedIn = (inbox: Inbox, now: number): Item[] => [
  ...rowsIn(inbox, now),
  ...inbox.items.filter((item) => isSnoozed(item, now)),
];

/** The item that the person has just closed with a click or a key. A teammate's is not theirs to undo. */
export const justClosedIn = (inbox: Inbox, now: number): Item | undefined =>
  inbox.items
    .filter((item) => item.undoUntil && closerOf(item) === PERSON && Math.abs(now - timeOf(item.closedAt)) < RECEIPT_MS)
    .sort(byNewestClosing)[0];

/** The waiting items in `inbox` that were not waiting, or not blocking, in `before`. */
export function arrivalsIn(inbox: Inbox, before: Inbox, now: number): Item[] {
  const known = new Map(before.items.map((item) => [item.id, item]));
  return waitingIn(inbox, now).filter((item) => known.get(item.id)?.blocking !== item.blocking);
}

export function headlineOf({ waiting, blocking, snoozed, working, unknown }: Counts): string[] {
  return [
    waiting > 0 ? `${waiting} waiting on you` : unknown ? "Nothing waiting here" : "Nothing waiting on you",
    ...(blocking > 0 ? [`${blocking} blocking`] : []),
    ...(snoozed > 0 ? [`${snoozed} snoozed`] : []),
    ...(working ? [`${working} working`] : []),
    ...(unknown ? [`${unknown} unknown`] : []),
  ];
}

/**
 * The short count for a status line, a footer or a title, as in "⚑ 3 (2 blocking)". Returns nothing when nothing waits.
 */
export const statusOf = ({ waiting, blocking }: Counts): string | undefined =>
  waiting > 0 ? `⚑ ${waiting}${blocking > 0 ? ` (${blocking} blocking)` : ""}` : undefined;

/** What waits in the other projects, as in "+1 in api". */
export function elsewhereOf(others: readonly ProjectListing[], now: number): string | undefined {
  const busy = others
    .map(({ project, inbox }) => ({ project, waiting: countsOf(inbox?.items ?? [], now).waiting }))
    .filter(({ waiting }) => waiting > 0);
  const [first] = busy;
  if (!first) return undefined;
  const total = busy.reduce((sum, { waiting }) => sum + waiting, 0);
  return `+${total} in ${busy.length > 1 ? `${busy.length} projects` : projectName(first.project.path)}`;
}

/** At most `size` rows, with the selected one in their upper part so that there is room to expand it. */
export function windowAround<T>(rows: readonly T[], selected: T | undefined, size: number): T[] {
  const at = selected === undefined ? 0 : rows.indexOf(selected);
  const start = Math.max(0, Math.min(at - Math.floor(size / 3), rows.length - size));
  return rows.slice(start, start + size);
}
