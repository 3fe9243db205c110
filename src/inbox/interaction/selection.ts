import { pauseLeft } from "./pause.ts";

/** Tracks which row of a list is selected, and pauses keys when the selection moves by itself. */

/** A move within this time of the press that asked for it is expected. After longer, the person may have gone on. */
const EXPECTED_MOVE_MS = 300;

export interface SelectionRules<Row> {
  idOf(row: Row): string;
  /** Whether the row still needs the person. When the selection moves by itself, it prefers such a row. */
  isWaiting(row: Row): boolean;
  /**
   * Called when the selected row has left the list without the person's doing. Return the row as it is now, to keep it
   * in its place until they move on, or nothing to let the selection move.
   */
  keep(row: Row): Row | undefined;
}

/**
 * The rows of a list, and which one the keys act on. The selection follows a row, never a position. Whenever it moves
 * by itself, keys do nothing for `PAUSE_MS`.
 */
export class Selection<Row> {
  /** The rows to draw: those of the last `update`, and the selected one if it was kept. */
  rows: readonly Row[] = [];
  /** The index of the selected row, or -1. */
  index = -1;
  readonly #rules: SelectionRules<Row>;
  #listed: readonly Row[] = [];
  #movedAt: number | undefined;
  /** When another row last came next to the selected one. */
  #neighbourChangedAt: number | undefined;
  #hasLoaded = false;
  /** The person has dealt with the selected row, so the selection goes to the next waiting row once there is one. */
  #isFinished = false;
  /** The person chose to select nothing. */
  #isCleared = false;

  constructor(rules: SelectionRules<Row>) {
    this.#rules = rules;
  }

  get selected(): Row | undefined {
    return this.rows[this.index];
  }

  get selectedId(): string | undefined {
    const { selected } = this;
    return selected === undefined ? undefined : this.#rules.idOf(selected);
  }

  /** Takes the list as it is now. */
  update(listed: readonly Row[], now: number): void {
    const { selected, selectedId, index } = this;
    const neighbours = this.#neighbourIds();
    this.#listed = listed;
    this.rows = listed;
    this.index = this.#indexOf(selectedId);
    const kept = this.index < 0 && selected !== undefined && !this.#isFinished ? this.#rules.keep(selected) : undefined;
    if (kept !== undefined) {
      this.index = Math.min(index, listed.length);
      this.rows = listed.toSpliced(this.index, 0, kept);
    } else if (!this.#isCleared && (this.index < 0 || this.#isFinished)) {
      const start = Math.max(0, this.index < 0 ? index : this.index);
      const next = this.#waitingFrom(start);
      this.index = next ?? Math.min(start, listed.length - 1);
      if (next !== undefined || this.selectedId !== selectedId) this.#isFinished = false;
      if (this.#hasLoaded && this.index >= 0 && this.selectedId !== selectedId) this.pause(now);
    }
    if (selectedId !== undefined && selectedId === this.selectedId && neighbours !== this.#neighbourIds())
      this.#neighbourChangedAt = now;
    this.#hasLoaded = true;
  }

  /** Shows another list at the person's request, such as another tab or a search, with the row `id` or else the first selected. */
  reset(listed: readonly Row[], id?: string): void {
    this.#listed = listed;
    this.rows = listed;
    this.#hasLoaded = true;
    this.#choose(listed.length > 0 ? Math.max(0, this.#indexOf(id)) : -1);
  }

  /** The person's own choice of row. Returns false, and changes nothing, if there is no such row. */
  select(id: string): boolean {
    if (this.#indexOf(id) < 0) return false;
    if (id === this.selectedId) this.#choose(this.index);
    else this.reset(this.#listed, id);
    return true;
  }

  /** Selects nothing, until the person selects a row. */
  clear(): void {
    this.rows = this.#listed;
    this.#choose(-1);
    this.#isCleared = true;
  }

  /** Moves by that many rows, and stops at either end. With nothing selected, it starts from the end that it leaves. */
  move(by: number): void {
    const from = this.index < 0 && by < 0 ? this.rows.length : this.index;
    const target = this.rows[Math.max(0, Math.min(from + by, this.rows.length - 1))];
    // A kept row that is alone has no neighbour to move to, and any move dismisses it.
    if (target === undefined || this.#listed.length === 0) this.reset(this.#listed);
    else if (target !== this.selected) {
      const neighbourChangedAt = this.#neighbourChangedAt;
      this.select(this.#rules.idOf(target));
      // The person may have been heading for the row that was there a moment ago.
      this.#movedAt = neighbourChangedAt;
    }
  }

  /** Goes on to the next waiting row, if the row that the person has just dealt with is still selected. */
  finish(id: string, now: number): void {
    if (id !== this.selectedId) return;
    this.#isFinished = true;
    this.update(this.#listed, now);
  }

  /** Starts the pause, or starts it again. */
  pause(now: number): void {
    this.#movedAt = now;
  }

  /** Call it when the selection has gone where a press asked, as after an undo. If that took long, it starts the pause. */
  pauseIfLate(pressedAt: number, now: number): void {
    if (now - pressedAt > EXPECTED_MOVE_MS) this.pause(now);
  }

  /** Milliseconds until keys act again. Draw the selection differently meanwhile, and again when it ends. */
  pauseLeft(now: number): number {
    return pauseLeft(this.#movedAt, now);
  }

  /**
   * Whether a key may act on the selected row. `shownId` is the row that was selected on the screen when the key was
   * pressed. A refusal starts the pause again, so that a held key never works through the list.
   */
  allowsKey(shownId: string | undefined, now: number): boolean {
    if (shownId !== undefined && shownId === this.selectedId && this.pauseLeft(now) === 0) return true;
    this.pause(now);
    return false;
  }

  #choose(index: number): void {
    this.index = index;
    this.#isFinished = false;
    this.#isCleared = false;
    this.#movedAt = undefined;
    this.#neighbourChangedAt = undefined;
  }

  #neighbourIds(): string {
    return [this.rows[this.index - 1], this.rows[this.index + 1]].map((row) => row && this.#rules.idOf(row)).join();
  }

  #indexOf(id: string | undefined): number {
    return id === undefined ? -1 : this.rows.findIndex((row) => this.#rules.idOf(row) === id);
  }

  /** The first waiting row from `start` on, or else the nearest before it. */
  #waitingFrom(start: number): number | undefined {
    const { isWaiting } = this.#rules;
    const after = this.rows.findIndex((row, index) => index >= start && isWaiting(row));
    const found = after < 0 ? this.rows.findLastIndex((row) => isWaiting(row)) : after;
    return found < 0 ? undefined : found;
  }
}
