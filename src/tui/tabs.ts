import { type Item, isOpen, isSnoozed, timeOf } from "../inbox/item.ts";
import { EMPTY_LIST, type Legend } from "../inbox/view/guidance.ts";
import { folded, searchTextOf, wordsIn } from "../inbox/view/search.ts";
import { hasRow } from "../inbox/view/view.ts";
import { type Board, type Entry, isGuest, type Row } from "./board.ts";

export interface Tab {
  name: string;
  /** Shown when it has no rows. */
  empty: string;
  count?(board: Board): number;
  rows(board: Board, now: number): Row[];
  /** Something in it needs looking at. */
  isFailing?: boolean;
  /** For a tab that reads its rows in pages: how many there are in all, and the call for more. */
  total?: number;
  readOn?(at: number, query: string): void;
  /** Keys of its own, what the last line says of them, and what the help says. */
  keys?: Record<string, () => void>;
  hints?: Legend;
  help?: Legend;
  /** Stores whatever it is holding back, before the process stops. */
  flush?(): Promise<void>;
}

function sortedBy(entries: Entry[], rank: (item: Item) => number): Entry[] {
  const ranked = entries.map((entry) => ({ entry, rank: rank(entry.item) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
}

export const TABS: [Tab, ...Tab[]] = [
  {
    name: "Waiting",
    empty: `${EMPTY_LIST.waiting}.`,
    count: ({ counts }) => counts.waiting,
    rows: ({ faults, entries }, now) => [...faults, ...entries.filter(({ item }) => hasRow(item, now))],
  },
  {
    name: "Snoozed",
    empty: `${EMPTY_LIST.snoozed}.`,
    count: ({ counts }) => counts.snoozed,
    rows: ({ entries }, now) =>
      sortedBy(
        entries.filter(({ item }) => isSnoozed(item, now)),
        (item) => timeOf(item.snoozedUntil),
      ),
  },
  {
    name: "History",
    empty: `${EMPTY_LIST.history}.`,
    rows: ({ entries }) =>
      sortedBy(
        entries.filter(({ item }) => !isOpen(item)),
        (item) => -timeOf(item.closedAt),
      ),
  },
];

function textOf(row: Row): string | undefined {
  if (row.item) return searchTextOf(row.item, row.name);
  return isGuest(row) && row.text ? folded(row.text) : undefined;
}

/** The rows that hold every word of the query. A fault may hide a match, so it always stays. */
export function matching(rows: Row[], query: string): Row[] {
  const words = wordsIn(query);
  return words.length > 0 ? rows.filter((row) => words.every((word) => textOf(row)?.includes(word) ?? true)) : rows;
}
