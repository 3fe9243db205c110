import { type UndoTerms, undoLabelOf, undoTermsOf } from "../interaction/actions.ts";
import { type Inbox, type Item, isOpen, timeOf } from "../item.ts";
import { deliveryOf } from "./facts.ts";
import { digitsIn, type RowLayout, rowOf, sameTitledIn } from "./item-row.ts";
import { clipped, GAP, type Line, lineWidth, type Span, spread } from "./line.ts";
import { type Counts, countsOf, headlineOf, justClosedIn, rowsIn } from "./list-contents.ts";
import { reopeningOf } from "./offers.ts";
import { actionWordOf } from "./receipts.ts";

/** Lays out the short list that stays above the prompt: Claude Code's band, and pi's widget. */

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
