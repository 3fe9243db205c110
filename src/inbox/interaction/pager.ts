/** Shows a long text a page at a time, and knows whether all of it has been on the screen. */

export interface Page {
  /** The range of lines to draw. */
  start: number;
  end: number;
  total: number;
  /** Whether every line has been drawn, on this page or on earlier ones. */
  isRead: boolean;
  /** This is the drawing that finished a text of which only a part had been drawn. */
  isNewlyRead: boolean;
}

export class Pager {
  #layout: string | undefined;
  #start = 0;
  #last: (Page & { id: string }) | undefined;
  /** The last text that was drawn to its end. */
  #readText: string | undefined;

  /**
   * The page to draw now of the text with this id, which takes `total` lines of `columns`. With no `room` for a single
   * line, nothing counts as read. Another text or width starts from the top, so that no line is skipped.
   */
  page(id: string, total: number, columns: number, room: number): Page {
    const layout = [id, total, columns].join();
    if (layout !== this.#layout) this.#start = 0;
    this.#layout = layout;
    const start = Math.max(0, Math.min(this.#start, total - room));
    const end = Math.min(total, start + Math.max(0, room));
    if (end === total) this.#readText = id;
    const isRead = this.#readText === id;
    this.#last = { id, start, end, total, isRead, isNewlyRead: isRead && this.#last?.id === id && !this.#last.isRead };
    return this.#last;
  }

  /** Turns from the page that was last drawn, so two presses between drawings skip nothing. */
  turn(by: 1 | -1): void {
    if (!this.#last) return;
    const { start, end } = this.#last;
    this.#start = by > 0 ? end : Math.max(0, start - (end - start));
  }

  /** Moves by lines, and at most a page. False if the text with this id is not the one drawn, or has no other page. */
  scroll(id: string, lines: number): boolean {
    if (this.#last?.id !== id) return false;
    const { start, end, total } = this.#last;
    this.#start = Math.max(0, Math.min(start + lines, end));
    return end - start < total;
  }

  /** Whether all of the text with this id has been drawn. */
  hasShown(id: string): boolean {
    return this.#readText === id;
  }
}

/** "11–20 of 45". */
export const pageLabelOf = ({ start, end, total }: Page): string => `${start + 1}–${end} of ${total}`;
