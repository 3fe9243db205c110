import { PERSON, roleOf } from "../actor.ts";
import { byNewestClosing, byUrgency, type Inbox, type Item, isOpen, isSnoozed, timeOf } from "../item.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../limits.ts";
import { folderNameOf, type Project } from "../project.ts";
import type { Action } from "../rules/action.ts";
import { letterOf } from "../rules/choice.ts";
import { isHeld, isUndelivered } from "../rules/delivery.ts";
import type { Listed } from "../store.ts";
import { oneLine, printable, shellQuoted } from "../text.ts";

/** What people see, on any surface. Nothing here knows how it is drawn. */

export const DEFAULT_SNOOZE_MS = HOUR;

/** How long "Closed 2 · undo" stays after a click. */
export const RECEIPT_MS = 8 * SECOND;

export interface Counts {
  waiting: number;
  blocking: number;
  snoozed: number;
}

export function countsOf(items: readonly Item[], now: number): Counts {
  const open = items.filter(isOpen);
  const waiting = open.filter((item) => !isSnoozed(item, now));
  const blocking = waiting.filter((item) => item.blocking).length;
  return { waiting: waiting.length, blocking, snoozed: open.length - waiting.length };
}

export const waitingIn = (inbox: Inbox, now: number): Item[] =>
  inbox.items.filter((item) => isOpen(item) && !isSnoozed(item, now)).sort(byUrgency);

/** It waits, or has just been ticked: it keeps its place while it can be undone, so no row jumps. */
export const hasRow = (item: Item, now: number): boolean => (isOpen(item) ? !isSnoozed(item, now) : isHeld(item, now));

export const rowsIn = (inbox: Inbox, now: number): Item[] =>
  inbox.items.filter((item) => hasRow(item, now)).sort(byUrgency);

/** A whole list: those rows, and then the snoozed items. */
export const listedIn = (inbox: Inbox, now: number): Item[] => [
  ...rowsIn(inbox, now),
  ...inbox.items.filter((item) => isSnoozed(item, now)),
];

const closerOf = (item: Item): string => item.closedByTeammate ?? item.closedBy ?? "script";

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

export const projectName = (path: string): string => oneLine(folderNameOf(path));

/** The keys of the projects that only their paths tell apart, such as `work/api` and `client/api`. */
export function namesakesIn(all: readonly Listed[]): Set<string> {
  const byName = new Map<string, string[]>();
  for (const { project } of all) {
    const name = projectName(project.path);
    if (!byName.get(name)?.push(project.key)) byName.set(name, [project.key]);
  }
  return new Set([...byName.values()].filter((keys) => keys.length > 1).flat());
}

/** An item's name in a list of several projects. */
export const subjectOf = ({ project, item }: { project: Project; item: Item }): string =>
  `${projectName(project.path)} #${item.n}`;

export function headlineOf({ waiting, blocking, snoozed }: Counts): string[] {
  return [
    waiting > 0 ? `${waiting} waiting on you` : "Nothing waiting on you",
    ...(blocking > 0 ? [`${blocking} blocking`] : []),
    ...(snoozed > 0 ? [`${snoozed} snoozed`] : []),
  ];
}

/** For a status line, a footer or a title, as in "⚑ 3 (2 blocking)". Nothing when nothing waits. */
export const statusOf = ({ waiting, blocking }: Counts): string | undefined =>
  waiting > 0 ? `⚑ ${waiting}${blocking > 0 ? ` (${blocking} blocking)` : ""}` : undefined;

/** What waits in the other projects, as in "+1 in api". */
export function elsewhereOf(others: readonly Listed[], now: number): string | undefined {
  const busy = others
    .map(({ project, inbox }) => ({ project, waiting: countsOf(inbox?.items ?? [], now).waiting }))
    .filter(({ waiting }) => waiting > 0);
  const [first] = busy;
  if (!first) return undefined;
  const total = busy.reduce((sum, { waiting }) => sum + waiting, 0);
  return `+${total} in ${busy.length > 1 ? `${busy.length} projects` : projectName(first.project.path)}`;
}

export function durationOf(ms: number): string {
  if (ms >= 2 * DAY) return `${Math.round(ms / DAY)}d`;
  if (ms >= 90 * MINUTE) return `${Math.round(ms / HOUR)}h`;
  return ms >= MINUTE ? `${Math.round(ms / MINUTE)}m` : `${Math.ceil(ms / SECOND)}s`;
}

export const UNITS = { s: SECOND, m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

/** A length of time exactly, to the second, as `parseDuration` reads it. */
export function spellDuration(ms: number): string {
  let left = Math.ceil(ms / SECOND) * SECOND;
  const parts = (["d", "h", "m", "s"] as const).flatMap((unit) => {
    const amount = Math.floor(left / UNITS[unit]);
    left %= UNITS[unit];
    return amount > 0 ? `${amount}${unit}` : [];
  });
  return parts.join(" ");
}

export const ageOf = (iso: string | undefined, now: number): string =>
  now - timeOf(iso) < MINUTE ? "now" : durationOf(now - timeOf(iso));

export function agoOf(iso: string | undefined, now: number): string {
  const age = ageOf(iso, now);
  return age === "now" ? "just now" : `${age} ago`;
}

export const snoozeLeftOf = (until: string | undefined, now: number): string =>
  `snoozed for ${durationOf(timeOf(until) - now)}`;

/** With several agents at work, the branch tells them apart best. Teammates all have a `main`, so theirs has its machine. */
export function originOf({ source, branch, checkout = "" }: Item): string {
  const machine = /^[^/:]{2,}:/.exec(checkout)?.[0] ?? "";
  return oneLine(source === PERSON || branch === undefined ? source : machine + branch);
}

/** Who asked, where and when, in full. */
export function provenanceOf(item: Item, now: number): string[] {
  return [
    oneLine(item.source) + (item.branch ? ` on ${oneLine(item.branch)}` : ""),
    agoOf(item.createdAt, now),
    ...(isSnoozed(item, now) ? [snoozeLeftOf(item.snoozedUntil, now)] : []),
    ...(item.formerN ? [`was ${item.formerN}`] : []),
  ];
}

/** Whether the outcome has reached those who asked. Nobody is owed one when no agent asked. */
export function deliveryOf(item: Item): string | undefined {
  if (isUndelivered(item)) return "waiting for the agent";
  return !isOpen(item) && item.askers?.length && roleOf(item.closedBy) !== "agent" ? "delivered" : undefined;
}

/** How a closed item ended, without its words. */
export function endingOf(item: Item): string {
  if (item.replacedBy) return `replaced by ${item.replacedBy}`;
  const isAnswer = item.status === "done" && roleOf(item.closedBy) !== "agent" && (item.choice ?? item.note);
  return `${item.secretSet ? "set" : isAnswer ? "answered" : item.status} by ${oneLine(closerOf(item))}`;
}

/** The ending, with when it was and whether the agent knows. */
export const endingFactsOf = (item: Item, now: number): string =>
  [endingOf(item), agoOf(item.closedAt, now), deliveryOf(item)].filter(Boolean).join(" · ");

/** The option that was picked, and any words. */
export const answerOf = ({ choice, note }: Item): string =>
  [choice && oneLine(choice), note && printable(note)].filter(Boolean).join(": ");

/** What a field for a reply takes. */
export const replyHintOf = ({ options }: Item): string => (options ? "a letter, or your own words" : "your own words");

export const secretPathOf = ({ checkout, envFile = ".env" }: Item): string =>
  oneLine(checkout ? `${checkout}/${envFile}` : envFile);

export const secretTaskOf = (item: Item): string => `Set ${oneLine(item.envVar ?? "")} in ${secretPathOf(item)}`;

/** A secret that names no variable has no field anywhere, and takes no words. */
export const secretByHandOf = (item: Item): string | undefined =>
  item.kind === "secret" && !item.envVar && isOpen(item)
    ? "Put the secret where the agent will read it, then close the item. It takes no words."
    : undefined;

export const UNSEEN_HINT = "To type it unseen, run this in a terminal:";

/** It names the project, because it is run in some other terminal, where the number may be another item's. */
export const secretCommandOf = ({ n, checkout }: Item): string =>
  `agent-inbox secret ${n}${checkout ? ` --project ${shellQuoted(printable(checkout))}` : ""}`;

/** Only these become links; any other scheme stays text. */
export const isWebLink = (link: string): boolean => /^https?:\/\/[^\s/]\S*$/i.test(link);

/** Something that the person can do to an open item with one press. */
export interface Offer {
  verb: "choose" | "done" | "reply" | "explain" | "drop" | "snooze" | "copy" | "reopen";
  /** The same on every surface. Options have the letters a to h, so no verb has one of those. */
  key: string;
  label: string;
  /** What to dispatch, for an offer that needs nothing from the host. */
  action?: Action;
  /** For `copy`. */
  text?: string;
  /** What that text is, as in "Copied the link." */
  what?: string;
}

export function offersFor(item: Item): Offer[] {
  const numbers = [item.n];
  const closing = { type: "close", numbers, status: "done", undoable: true } as const;
  const choices = (item.options ?? []).map(
    (choice, index): Offer => ({
      verb: "choose",
      key: letterOf(index),
      label: oneLine(choice) + (index === 0 ? " ★" : ""),
      action: { ...closing, choice },
    }),
  );
  const text = item.envVar ? secretCommandOf(item) : (item.command ?? item.link);
  const what = item.envVar || item.command ? "the command" : "the link";
  const offers: (Offer | false)[] = [
    ...choices,
    choices.length === 0 && { verb: "done", key: "x", label: "Done", action: closing },
    item.kind !== "secret" && { verb: "reply", key: "r", label: "Reply" },
    { verb: "explain", key: "w", label: "Explain" },
    { verb: "drop", key: "n", label: "Drop", action: { ...closing, status: "dropped" } },
    { verb: "snooze", key: "s", label: "Snooze", action: { type: "snooze", numbers, forMs: DEFAULT_SNOOZE_MS } },
    text !== undefined && { verb: "copy", key: "y", label: "Copy", text: printable(text), what },
  ];
  return offers.filter((offer) => offer !== false);
}

/** For a closed or a snoozed item. */
export const reopeningOf = ({ n }: Item): Offer => ({
  verb: "reopen",
  key: "o",
  label: "Reopen",
  action: { type: "reopen", numbers: [n] },
});

/** With the way back from a snooze, for a list that holds snoozed items among the others. */
export const offersAt = (item: Item, now: number): Offer[] => [
  ...offersFor(item),
  ...(isSnoozed(item, now) ? [reopeningOf(item)] : []),
];

/** For a secret, on a surface that has a masked field. */
export const UNSEEN_ENTRY: Offer = { verb: "reply", key: "r", label: "Type it unseen" };

/** The keys that act on the list as a whole. */
export const KEYS = { down: "j", up: "k", undo: "u", add: "+" } as const;

/** The item that was selected while it is open; once it has closed, the one that takes its place. */
export function selectionIn(items: readonly Item[], previous: Item | undefined): Item | undefined {
  const open = items.filter(isOpen);
  if (!previous) return open[0];
  return open.find(({ id }) => id === previous.id) ?? open.find((item) => byUrgency(previous, item) < 0) ?? open.at(-1);
}

/** A snoozed item goes to the end of the list. The selection stays behind, on the next one that waits. */
export const selectionAfterSnooze = (inbox: Inbox, snoozed: Item, now: number): Item =>
  selectionIn(waitingIn(inbox, now), snoozed) ?? snoozed;

/** At most `size` rows, with the selected one in their upper part so that there is room to expand it. */
export function windowAround<T>(rows: readonly T[], selected: T | undefined, size: number): T[] {
  const at = selected === undefined ? 0 : rows.indexOf(selected);
  const start = Math.max(0, Math.min(at - Math.floor(size / 3), rows.length - size));
  return rows.slice(start, start + size);
}
