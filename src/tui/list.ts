import { isOpen } from "../inbox/item.ts";
import type { Board, Entry, Row } from "./board.ts";
import { matching, TABS, type Tab } from "./tabs.ts";

/** Long enough to notice that the selection is on something new, and too short to read it in. */
const SETTLE_MS = 600;

/**
 * The rows on show, and which is selected. The selection follows an item, never a position: if that item is closed,
 * snoozed or deleted from elsewhere, its row stays until the person moves on.
 */
export class List {
  board: Board = { entries: [], faults: [], counts: { waiting: 0, blocking: 0, snoozed: 0 } };
  tabs: Tab[] = TABS;
  tab: Tab = TABS[0];
  query = "";
  rows: Row[] = [];
  at = 0;
  #top = 0;
  #settling: NodeJS.Timeout | undefined;
  #hasLoaded = false;
  /** The person has dealt with the selected row, so nothing needs to keep it on show. */
  #isFinished = false;
  /** The selected row no longer belongs in this list. */
  #isLingering = false;
  readonly #onSettled: () => void;

  constructor(onSettled: () => void) {
    this.#onSettled = onSettled;
  }

  get selected(): Row | undefined {
    return this.rows[this.at];
  }

  /** The selection has just moved by itself, so a key may have been meant for what was there before. */
  get isSettling(): boolean {
    return this.#settling !== undefined;
  }

  /** The entry as it is now, unless it is gone. */
  current({ id }: Row): Entry | undefined {
    return this.board.entries.find((entry) => entry.id === id);
  }

  /** Shows a tab after the inbox's own, or takes it away. Call it again whenever its rows change. */
  offer(tab: Tab, isOffered: boolean): void {
    this.tabs = isOffered ? [...TABS, tab] : TABS;
    if (this.tab !== tab) return;
    if (isOffered) this.update({ ...this.board });
    else {
      this.show(TABS[0], "");
      this.settle();
    }
  }

  update(board: Board): void {
    const { selected, at } = this;
    if (board !== this.board || this.#isLingering) {
      this.board = board;
      this.#fill();
    }
    this.at = this.rows.findIndex((row) => row.id === selected?.id);
    const isKept = selected?.item && !this.#isFinished;
    if (this.at < 0 && isKept) {
      this.at = Math.min(at, this.rows.length);
      this.rows.splice(this.at, 0, this.current(selected) ?? selected);
      this.#isLingering = true;
    } else if (this.at < 0 || this.#isFinished) {
      const next = this.#openFrom(this.at < 0 ? at : this.at);
      this.at = next ?? Math.max(0, Math.min(this.at < 0 ? at : this.at, this.rows.length - 1));
      if (next !== undefined || !this.selected) this.#isFinished = false;
      if (this.#hasLoaded && this.selected && this.selected.id !== selected?.id) this.settle();
    }
    this.#hasLoaded = true;
  }

  /** Goes on to the next open row, after the person has dealt with `row`. */
  finish(row: Row): void {
    this.#isFinished = row.id === this.selected?.id;
    this.update(this.board);
  }

  move(by: number): void {
    const target = this.rows[Math.max(0, Math.min(this.at + by, this.rows.length - 1))];
    const isLeaving = target !== this.selected || this.rows.length === 1;
    if (this.#isLingering && isLeaving) this.#fill();
    this.#select(target);
  }

  show(tab: Tab, query: string): void {
    this.tab = tab;
    this.query = query;
    this.#fill();
    this.#select(undefined);
  }

  /** Selects a row of `home`, leaving the tab and the search if they hide it. */
  reveal(row: Pick<Row, "id">, home = TABS[0]): void {
    this.#fill();
    if (!this.rows.some(({ id }) => id === row.id)) this.show(home, "");
    this.#select(row);
  }

  settle(): void {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = undefined;
      this.#onSettled();
    }, SETTLE_MS).unref();
  }

  /** The rows that fit in `size` lines. They scroll only when the selection nears an edge. */
  window(size: number): Row[] {
    const margin = Math.min(2, Math.floor((size - 1) / 2));
    const top = Math.min(Math.max(this.#top, this.at + margin + 1 - size), this.at - margin);
    this.#top = Math.max(0, Math.min(top, this.rows.length - size));
    return this.rows.slice(this.#top, this.#top + size);
  }

  /** The person's own choice of row, or the first if that is not on show. */
  #select(row: Pick<Row, "id"> | undefined): void {
    const at = this.rows.findIndex(({ id }) => id === row?.id);
    this.at = Math.max(0, at);
    this.#isFinished = false;
    clearTimeout(this.#settling);
    this.#settling = undefined;
  }

  #fill(): void {
    this.#isLingering = false;
    this.rows = matching(this.tab.rows(this.board, Date.now()), this.query);
  }

  /** The first open row from `start` on, or else the nearest before it. */
  #openFrom(start: number): number | undefined {
    const isWaiting = ({ item }: Row): boolean => item !== undefined && isOpen(item);
    const after = this.rows.findIndex((row, index) => index >= start && isWaiting(row));
    const found = after < 0 ? this.rows.findLastIndex(isWaiting) : after;
    return found < 0 ? undefined : found;
  }
}
