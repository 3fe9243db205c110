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

/**
 * Lays items out as lines of a fixed width, for Claude Code's band, pi's widget and the rows of every terminal list.
 */

export type SpanTone = "title" | "urgent" | "quiet" | "accent" | "closed";

/**
 * What a click on a span does. With an `action`, it performs that on the item. Without one, it opens the list, at
 * `item` if there is one.
 */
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
  /** Leaves the options out of the row, because a card shows them. */
  hidesOptions?: boolean;
  /** The result of `sameTitledIn`. These rows always show their origin. */
  sameTitled?: ReadonlySet<Item>;
}

/** A title keeps at least this much room before anything beside it is given any. */
const TITLE_COLUMNS = 24;
const GAP = 2;

/** In fewer columns than this, a row leaves out its kind. */
const KIND_COLUMNS = 44;

const lineWidth = (line: Line): number => line.reduce((cells, span) => cells + widthOf(span.text), 0);
const spaces = (count: number): Span => ({ text: " ".repeat(Math.max(0, count)) });

export const digitsIn = (items: readonly Item[]): number =>
  items.reduce((most, item) => Math.max(most, String(item.n).length), 1);

/** The items that share a title but differ in origin. Agents in several checkouts often ask the same question. */
export function sameTitledIn(items: readonly Item[]): Set<Item> {
  const alike = duplicateGroupsIn(items, ({ title }) => likeness(title));
  return new Set(alike.filter((same) => new Set(same.map(originOf)).size > 1).flat());
}

/** Cuts a line to `columns`, with an ellipsis. */
export function clipped(line: Line, columns: number): Line {
  let room = columns;
  return line.flatMap((span) => {
    const text = clip(span.text, room);
    room = text === span.text ? room - widthOf(text) : 0;
    return text ? { ...span, text } : [];
  });
}

/** Puts `left` at the start of the line and aligns `right` with its end. */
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

/**
 * The item's origin in at most `columns`. It drops a branch's prefix first, because `fix/login` and `fix/logout` differ
 * only at the end.
 */
function originIn(item: Item, columns: number): string {
  const origin = originOf(item);
  return widthOf(origin) <= columns ? origin : clip(origin.replace(/[^:]*\//, ""), columns);
}

/**
 * Lays out one item as one line. As room runs out, it drops the origin, then the options (all or none), then the age,
 * then the kind. An item that shares its title drops the age instead, and keeps part of its origin.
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

/**
 * Lays out the heading. As room runs out, it drops whole phrases: the dim ones, then "on you", and last the blocking
 * count.
 */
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

/** Lays out the whole band: a heading and a row for each item. It is empty when there is nothing to show. */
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
