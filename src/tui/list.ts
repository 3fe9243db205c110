/** Holds the rows of the full-screen inbox's current tab, and which of them is selected. */
import type { Conversation } from "../inbox/conversations/conversation.ts";
import { Selection } from "../inbox/interaction/selection.ts";
import { type Item, isOpen } from "../inbox/item.ts";
import { SECOND } from "../inbox/limits.ts";
import { askerIn } from "../inbox/view/agents.ts";
import { isCounted } from "../inbox/view/waits.ts";
import type { ConversationRow } from "./conversations/rows.ts";
import { type ItemRow, isConversationRow, type ListRow } from "./row.ts";
import { NO_ITEMS, type Snapshot, snapshotOf } from "./snapshot.ts";
import { matching, TABS, type Tab } from "./tabs.ts";

/** How long a conversation's selected row stays after it has left the list. */
const KEEP_MS = 3 * SECOND;

const isWaiting = (row: ListRow): boolean =>
  isConversationRow(row) ? row.wait !== undefined && isCounted(row.wait) : row.item !== undefined && isOpen(row.item);

/**
 * The current tab's rows, narrowed by the search, and which is selected. If the selected item is closed, snoozed or
 * deleted from elsewhere, its row stays until the person moves on. A prompt's stays only for a moment, because most
 * prompts are answered in their hosts.
 */
export class List {
  snapshot: Snapshot = snapshotOf(NO_ITEMS, []);
  tabs: Tab[];
  tab: Tab = TABS[0];
  query = "";
  readonly selection = new Selection<ListRow>({
    idOf: ({ id }) => id,
    isWaiting,
    keep: (row) => (isConversationRow(row) ? this.#kept(row) : row.item && (this.current(row) ?? row)),
  });
  readonly #ownTabs: Tab[];
  readonly #isDialogOpen: () => boolean;
  #expandedId: string | undefined;
  /** The index of the first visible row. */
  #top = 0;

  constructor(tabs: Tab[], isDialogOpen: () => boolean) {
    this.tabs = tabs;
    this.#ownTabs = tabs;
    this.#isDialogOpen = isDialogOpen;
  }

  /** Whether the selected row has the whole screen. */
  get isExpanded(): boolean {
    return this.#expandedId !== undefined && this.#expandedId === this.selected?.id;
  }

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

  /** A conversation's row as it is now, if it is still selected. */
  currentOf(row: ConversationRow): ConversationRow {
    const { selected } = this;
    return selected?.id === row.id && isConversationRow(selected) ? selected : row;
  }

  conversation(id: string): Conversation | undefined {
    return this.snapshot.conversations.find((each) => each.id === id);
  }

  askerOf(item: Item): Conversation | undefined {
    return askerIn(this.snapshot.conversations, item);
  }

  expand(): void {
    this.#expandedId = this.selected?.id;
  }

  /** Goes back to the list. If the selected row has left it meanwhile, the one below is selected. */
  collapse(): void {
    const { selected, selection } = this;
    this.#expandedId = undefined;
    if (!selected || !isConversationRow(selected) || selected.leftAt === undefined) return;
    const next = this.rows[selection.index + 1];
    if (next && selection.select(next.id)) selection.pause(Date.now());
    else selection.finish(selected.id, Date.now());
  }

  /** Goes on to the next waiting row, after the person has dealt with this one. */
  finish(id: string): void {
    this.#expandedId = undefined;
    this.selection.finish(id, Date.now());
  }

  /** Drops the selected row if it has been kept long enough. Returns the milliseconds until it will have been. */
  dropKeptRow(): number | undefined {
    const { selected } = this;
    const leftAt = selected && isConversationRow(selected) ? selected.leftAt : undefined;
    if (leftAt === undefined || this.isExpanded || this.#isDialogOpen()) return undefined;
    const msLeft = leftAt + KEEP_MS - Date.now();
    if (msLeft > 0) return msLeft;
    this.update(this.snapshot);
    return undefined;
  }

  /** Adds a tab after the inbox's own, or removes it. Call it again whenever the tab's rows change. */
  setExtraTab(tab: Tab, isShown: boolean): void {
    this.tabs = isShown ? [...this.#ownTabs, tab] : this.#ownTabs;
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
    this.#expandedId = undefined;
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

  #kept(row: ConversationRow): ConversationRow | undefined {
    const { leftAt = Date.now(), conversation } = row;
    const isKept = this.isExpanded || this.#isDialogOpen() || Date.now() - leftAt < KEEP_MS;
    return isKept ? { ...row, leftAt, conversation: this.conversation(conversation.id) ?? conversation } : undefined;
  }

  #matchingRows(): ListRow[] {
    return matching(this.tab.rows(this.snapshot, Date.now()), this.query);
  }
}
