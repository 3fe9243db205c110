import { type UndoTerms, undoLabelOf, undoTermsOf } from "../interaction/actions.ts";
import { type Inbox, type Item, isOpen, isSnoozed, KIND_LABELS, timeOf } from "../item.ts";
import type { ItemAction } from "../rules/action.ts";
import { likeness, oneLine } from "../text.ts";
import { duplicateGroupsIn } from "./duplicates.ts";
import { ageOf, durationOf } from "./durations.ts";
import { deliveryOf, originOf } from "./facts.ts";
import { type Counts, countsOf, headlineOf, justClosedIn, rowsIn } from "./list-contents.ts";
import { offersFor, reopeningOf } from "./offers.ts";
import { actionWordOf } from "./receipts.ts";
import { clip, widthOf } from "./width.ts";

/** The inbox as lines of a fixed width: Claude Code's band, pi's widget, and the rows of any list. */

export type SpanTone = "title" | "urgent" | "quiet" | "accent" | "closed";

/** What a click does, where there are clicks: performs the action on the item, or with none, opens the list (at the item). */
export interface Press {
  key: string;
  action?: ItemAction;
  item?: Item;
}

export interface Span {
  text: string;
  tone?: SpanTone;
  press?: Press;
}

export type Line = Span[];

export interface RowLayout {
  columns: number;
  now: number;
  /** Digits in the widest number, so that rows line up. */
  digits?: number;
  /** The options are shown somewhere else. */
  hidesOptions?: boolean;
  /** The items that only their origin tells apart. */
  sameTitled?: ReadonlySet<Item>;
}

/** A title keeps at least this much room before anything beside it is given any. */
const TITLE_COLUMNS = 24;
const GAP = 2;

/** Below this a row leaves out its kind. */
const KIND_COLUMNS = 44;

const lineWidth = (line: Line): number => line.reduce((cells, span) => cells + widthOf(span.text), 0);
const spaces = (count: number): Span => ({ text: " ".repeat(Math.max(0, count)) });

export const digitsIn = (items: readonly Item[]): number =>
  items.reduce((most, item) => Math.max(most, String(item.n).length), 1);

/** Worktrees often ask the very same question. */
export function sameTitledIn(items: readonly Item[]): Set<Item> {
  const alike = duplicateGroupsIn(items, ({ title }) => likeness(title));
  return new Set(alike.filter((same) => new Set(same.map(originOf)).size > 1).flat());
}

export function clipped(line: Line, columns: number): Line {
  let room = columns;
  return line.flatMap((span) => {
    const text = clip(span.text, room);
    room = text === span.text ? room - widthOf(text) : 0;
    return text ? { ...span, text } : [];
  });
}

/** `left`, and `right` against the far edge. */
function spread(left: Line, right: Line, columns: number): Line {
  if (right.length === 0 || lineWidth(right) + GAP > columns) return clipped(left, columns);
  const start = clipped(left, columns - lineWidth(right) - GAP);
  return [...start, spaces(columns - lineWidth(start) - lineWidth(right)), ...right];
}

function boxOf(item: Item): Span {
  const key = `box-${item.n}`;
  if (!isOpen(item)) {
    const { action } = reopeningOf(item);
    return { text: item.status === "done" ? "✓" : "✗", tone: "accent", press: { key, action, item } };
  }
  // With options there is no plain Done, so the box leads to where they are all shown.
  const action = offersFor(item).find((offer) => offer.verb === "done")?.action;
  return { text: "☐", press: { key, action, item } };
}

function optionsOf(item: Item): Line {
  if (!isOpen(item)) return item.choice ? [spaces(GAP), { text: `→ ${oneLine(item.choice)}`, tone: "accent" }] : [];
  return offersFor(item)
    .filter((offer) => offer.verb === "choose")
    .flatMap(({ key, labelAfterKey, action }, index): Line => {
      const option: Span = {
        text: `[${key} ${labelAfterKey}]`,
        tone: "accent",
        press: { key: `${key}-${item.n}`, action, item },
      };
      return [spaces(index === 0 ? GAP : 1), option];
    });
}

/** Branches share their start more often than their end, as in `fix/login` and `fix/logout`. */
function originIn(item: Item, columns: number): string {
  const origin = originOf(item);
  return widthOf(origin) <= columns ? origin : clip(origin.replace(/[^:]*\//, ""), columns);
}

/**
 * One item on one line. As room runs out it gives up its origin, then its options (all or none), then its age, then its
 * kind. A twin gives up its age instead, and always keeps some of its origin.
 */
export function rowOf(item: Item, { columns, now, digits = 1, hidesOptions, sameTitled }: RowLayout): Line {
  const isUrgent = item.blocking && isOpen(item);
  const kind = columns < KIND_COLUMNS ? " " : ` ${KIND_LABELS[item.kind].padEnd(6)}  `;
  const lead: Line = [
    boxOf(item),
    { text: ` ${String(item.n).padStart(digits)} ` },
    { text: isUrgent ? "!" : " ", tone: "urgent" },
    { text: kind, tone: isUrgent ? "urgent" : "quiet" },
  ];
  const title = oneLine(item.title);
  const isSnoozedNow = isSnoozed(item, now);
  const sharesTitle = sameTitled?.has(item) && !isSnoozedNow;
  const age = isSnoozedNow ? `snoozed ${durationOf(timeOf(item.snoozedUntil) - now)}` : ageOf(item.createdAt, now);
  const full: Line = [{ text: `${originIn(item, 24)} · ${age}`, tone: "quiet" }];
  const short: Line = [
    { text: sharesTitle ? originIn(item, Math.min(12, Math.floor(columns / 4))) : age, tone: "quiet" },
  ];
  const options = hidesOptions ? [] : optionsOf(item);

  const roomWith = ([middle, right]: [Line, Line]): number =>
    columns - lineWidth(lead) - lineWidth(middle) - (right.length > 0 ? lineWidth(right) + GAP : 0);
  const layouts: [Line, Line][] = [
    [options, full],
    [options, short],
    [[], full],
    [[], short],
  ];
  const fitting = (cells: number) => layouts.find((layout) => roomWith(layout) >= Math.min(widthOf(title), cells));
  const keepsShort = sharesTitle || isSnoozedNow || roomWith([[], short]) >= TITLE_COLUMNS;
  const layout = fitting(2 * TITLE_COLUMNS) ?? [[], keepsShort ? short : []];
  const name: Span = {
    text: clip(title, Math.max(1, roomWith(layout))),
    tone: isOpen(item) ? undefined : "closed",
    press: { key: `show-${item.n}`, item },
  };
  return spread([...lead, name, ...layout[0]], layout[1], columns);
}

export interface BandLayout extends RowLayout {
  maxRows: number;
  /** What waits in other projects. */
  elsewhere?: string;
  /** The last word of the first line: how to get to the whole list. */
  opener: string;
}

/** As room runs out it gives up whole phrases: the quiet ones, then "on you", and last what blocks. */
export function headingOf(counts: Counts, columns: number, elsewhere?: string): Line {
  const [first = "", ...rest] = headlineOf(counts);
  const heading: Line = [
    { text: `⚑ ${first}`, tone: "title" },
    ...[...rest, ...(elsewhere ? [elsewhere] : [])].map(
      (part, index): Span => ({ text: ` · ${part}`, tone: index === 0 && counts.blocking > 0 ? "urgent" : "quiet" }),
    ),
  ];
  while (lineWidth(heading) > columns && heading.at(-1)?.tone === "quiet") heading.pop();
  if (lineWidth(heading) > columns) heading[0] = { text: `⚑ ${first.replace(" on you", "")}`, tone: "title" };
  return clipped(lineWidth(heading) > columns ? heading.slice(0, 1) : heading, columns);
}

/** No items, no band. */
export function bandOf(inbox: Inbox, frame: BandLayout): Line[] {
  const { columns, now, maxRows, elsewhere, opener } = frame;
  const rows = rowsIn(inbox, now);
  const justClosed = justClosedIn(inbox, now);
  if (rows.length === 0 && !justClosed) return [];

  const corner: Line = justClosed
    ? cornerOf(justClosed, columns, now)
    : [{ text: opener, tone: "quiet", press: { key: "open" } }];

  const room = Math.max(0, maxRows - 1);
  const shown = rows.length > room ? rows.slice(0, Math.max(0, room - 1)) : rows;
  const unseen = rows.slice(shown.length).filter(isOpen).length;
  const more: Line = [{ text: `  +${unseen} more`, tone: "quiet", press: { key: "more" } }];
  const rowFrame = { columns, now, digits: digitsIn(shown), sameTitled: sameTitledIn(rows) };
  const beside = columns - lineWidth(corner) - GAP;
  return [
    spread(headingOf(countsOf(inbox.items, now), beside < 0 ? columns : beside, elsewhere), corner, columns),
    ...shown.map((item) => rowOf(item, rowFrame)),
    ...(unseen > 0 && room > 0 ? [clipped(more, columns)] : []),
  ];
}

const bandUndoTermsOf = (item: Item, now: number): UndoTerms => undoTermsOf(item, timeOf(item.undoUntil) - now);

/** Milliseconds until the countdown on the band's undo button ticks, if one is running. */
export function bandTicksInMs(inbox: Inbox, now: number): number | undefined {
  const item = justClosedIn(inbox, now);
  return item && bandUndoTermsOf(item, now).changesInMs;
}

/** The receipt at the end of the heading, with the button that takes that closing back. */
function cornerOf(item: Item, columns: number, now: number): Line {
  const delivery = columns >= 72 && deliveryOf(item) === "delivered" ? " · delivered" : "";
  return [
    { text: `${actionWordOf(item)} ${item.n}${delivery} · `, tone: "quiet" },
    {
      text: undoLabelOf(bandUndoTermsOf(item, now)),
      tone: "accent",
      press: { key: "undo", action: reopeningOf(item).action, item },
    },
  ];
}
