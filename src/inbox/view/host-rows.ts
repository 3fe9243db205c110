/** The rows of a list inside a host: other conversations' waits first, and then this project's items. */

import { emptyInbox, type Inbox, type Item } from "../item.ts";
import { oneLine } from "../text.ts";
import { digitsIn, rowOf, sameTitledIn } from "./item-row.ts";
import type { Line } from "./line.ts";
import { justClosedIn, rowsIn } from "./list-contents.ts";
import { askerIdsOf, askerStateOf, type OtherAgents } from "./other-agents.ts";
import { kindColumnsIn, type ListedWait, type WaitRowLayout, waitRowOf } from "./wait-row.ts";

export type HostRow = Item | ListedWait;

export const isWait = (row: HostRow): row is ListedWait => "conversation" in row;
export const isItem = (row: HostRow): row is Item => !isWait(row);

/** The layout in which the `shown` rows, of all the `rows`, line up. */
export function hostRowLayoutOf(
  shown: readonly HostRow[],
  rows: readonly HostRow[],
  others: OtherAgents,
  frame: Pick<WaitRowLayout, "columns" | "now" | "project">,
): WaitRowLayout {
  return {
    ...frame,
    digits: digitsIn(shown.filter(isItem)),
    sameTitled: sameTitledIn(rows.filter(isItem)),
    kindColumns: kindColumnsIn(shown.filter(isWait)),
    askerStateOf: (item) => askerStateOf(item, others),
  };
}

export const hostRowOf = (row: HostRow, layout: WaitRowLayout): Line =>
  isWait(row) ? waitRowOf(row, layout) : rowOf(row, layout);

/** Whether the row's line has no room for all of its title, which its card must then show. */
export const isTitleCutIn = (line: Line, { title }: HostRow): boolean =>
  !line.some(({ text }) => text === oneLine(title));

/** A host's list as it last read it. */
interface ListState {
  inbox?: Inbox;
  /** Why it could not be read. */
  fault?: string;
  elsewhere?: string;
}

/** The list to draw. One that cannot be read has no rows, so that other conversations' waits still show. */
export const shownInboxOf = ({ inbox, fault }: ListState): Inbox | undefined =>
  fault ? emptyInbox(inbox?.project ?? "") : inbox;

/** What the heading says of the items that have no row. */
export const unlistedItemsOf = ({ fault, elsewhere }: ListState): string | undefined =>
  fault ? "list unreadable" : elsewhere;

/** A warning for the list, and one for the other conversations, if they cannot be read. */
export const faultWarningsOf = (list: ListState, others: OtherAgents): string[] =>
  [list.fault, others.fault].flatMap((fault) => (fault ? `⚠ ${fault}` : []));

/** Askers' records are read for this many items from the top, which is more than the band has room for. */
const ASKERS_SHOWN = 8;

/** The ids of the conversations that the band's items, and these other rows, are about. */
export function conversationIdsFor(inbox: Inbox | undefined, rows: (HostRow | undefined)[], now: number): string[] {
  const inBand = inbox ? [...rowsIn(inbox, now).slice(0, ASKERS_SHOWN), justClosedIn(inbox, now)] : [];
  return [...inBand, ...rows]
    .filter((row) => row !== undefined)
    .flatMap((row) => (isItem(row) ? askerIdsOf(row) : row.conversation.id));
}
