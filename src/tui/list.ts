import { Selection } from "../inbox/interaction/selection.ts";
import { isOpen } from "../inbox/item.ts";
import type { ItemRow, ListRow } from "./row.ts";
import type { Snapshot } from "./snapshot.ts";
import { matching, TABS, type Tab } from "./tabs.ts";

/**
 * The current tab's rows, narrowed by the search, and which is selected. If the selected item is closed, snoozed or
 * deleted from elsewhere, its row stays until the person moves on.
 */
export class List {
  snapshot: Snapshot = { itemRows: [], faults: [], counts: { waiting: 0, blocking: 0, snoozed: 0 } };
  tabs: Tab[] = TABS;
  tab: Tab = TABS[0];
  query = "";
  readonly selection = new Selection<ListRow>({
    idOf: ({ id }) => id,
    isWaiting: ({ item }) => item !== undefined && isOpen(item),
    keep: (row) => row.item && (this.current(row) ?? row),
  });
  /** The index of the first visible row. */
  #top = 0;

  get rows(): readonly ListRow[] {
    return this.selection.rows;
  }

  get selected(): ListRow | undefined {
    return this.selection.selected;
  }

  /** The row as it is now, unless its item is gone. */
  current({ id }: ListRow): ItemRow | undefined {
    return this.snapshot.itemRows.find((row) => row.id === id);
  }

  /** Adds a tab after the inbox's own, or removes it. Call it again whenever the tab's rows change. */
  setExtraTab(tab: Tab, isShown: boolean): void {
    this.tabs = isShown ? [...TABS, tab] : TABS;
    if (this.tab !== tab) return;
    if (isShown) this.update(this.snapshot);
    else {
      this.show(TABS[0], "");
      this.selection.pause(Date.now());
    }
  }

  update(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.selection.update(this.#matchingRows(), Date.now());
  }

  /** Switches tab or search, and selects the row `id` or else the first. */
  show(tab: Tab, query: string, id?: string): void {
    this.tab = tab;
    this.query = query;
    this.selection.reset(this.#matchingRows(), id);
  }

  /** Selects a row. If the current tab or search hides it, switches to `tab` with no search. */
  reveal({ id }: Pick<ListRow, "id">, tab = TABS[0]): void {
    this.show(this.tab, this.query, id);
    if (this.selected?.id !== id) this.show(tab, "", id);
  }

  /** The rows that fit in `size` lines. They scroll only when the selection nears an edge. */
  visibleRows(size: number): ListRow[] {
    const { index } = this.selection;
    const margin = Math.min(2, Math.floor((size - 1) / 2));
    const top = Math.min(Math.max(this.#top, index + margin + 1 - size), index - margin);
    this.#top = Math.max(0, Math.min(top, this.rows.length - size));
    return this.rows.slice(this.#top, this.#top + size);
  }

  #matchingRows(): ListRow[] {
    return matching(this.tab.rows(this.snapshot, Date.now()), this.query);
  }
}
