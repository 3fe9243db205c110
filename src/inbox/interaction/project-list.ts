import { type Inbox, type Item, isOpen, isSnoozed } from "../item.ts";
import { projectAt } from "../project.ts";
import type { ItemAction } from "../rules/action.ts";
import { type Caller, dispatch } from "../store.ts";
import { listedIn } from "../view/list-contents.ts";
import { receiptOf, reopeningReceiptOf } from "../view/receipts.ts";
import { Actions, undoHintOf } from "./actions.ts";
import { Drafts } from "./drafts.ts";
import { Selection } from "./selection.ts";
import { createShortcutReader } from "./shortcuts.ts";

/** Combines selection, drafts and undo for a host that shows one project's list. */

export interface ProjectListHost {
  /** The person, in the host's project. */
  caller(): Promise<Caller>;
  /** Hands the host the list as an action left it, which is newer than the one that it last read. */
  onStored(inbox: Inbox): void;
  /** Whether the person is looking, so that a selected item which closes elsewhere should keep its row. */
  isWatched(): boolean;
  now(): number;
}

/** The message that confirms an action. */
export interface ActionReceipt {
  text: string;
  /** The id of the item, if the action can be taken back. */
  undoId?: string;
}

/**
 * One project's list inside a host, with the interaction rules put together: Claude Code's pane and band share one,
 * and so do pi's picker and widget.
 */
export class ProjectList {
  readonly drafts = new Drafts();
  readonly shortcuts = createShortcutReader();
  readonly selection: Selection<Item>;
  readonly actions: Actions;
  readonly #host: ProjectListHost;
  #inbox: Inbox | undefined;

  constructor(host: ProjectListHost) {
    this.#host = host;
    this.selection = new Selection<Item>({
      idOf: ({ id }) => id,
      isWaiting: (item) => this.#isWaiting(item),
      keep: (item) => {
        // With a draft the row stays even if its item is deleted, or the rest of the words would go to the next one.
        if (this.drafts.get(item.id)) return this.current(item.id) ?? item;
        return host.isWatched() ? this.current(item.id) : undefined;
      },
    });
    this.actions = new Actions({
      drafts: this.drafts,
      now: host.now,
      nothingToUndo: "Nothing was answered here, so there is nothing to undo. To reopen an item: /inbox reopen 3",
      dispatch: async (_, action) => {
        const change = await dispatch(await host.caller(), action);
        host.onStored(change.inbox);
        this.#inbox = change.inbox;
        return change;
      },
      async find({ item }) {
        const { store, project } = await host.caller();
        return store.find(project, item.n);
      },
    });
  }

  /** The item with this id, as of the last `update`. */
  current(id: string): Item | undefined {
    return this.#inbox?.items.find((item) => item.id === id);
  }

  /** Takes the list as it is now. If the selected item's draft moves to a replacement, the selection goes with it. */
  update(inbox: Inbox | undefined = this.#inbox): void {
    const now = this.#host.now();
    const { selectedId } = this.selection;
    this.#inbox = inbox;
    const moved = this.drafts.followReplacements(inbox?.items ?? []).find(({ from }) => from.id === selectedId);
    this.selection.update(inbox ? listedIn(inbox, now) : [], now);
    if (moved && this.selection.select(moved.to.id)) this.selection.pause(now);
  }

  /** Starts afresh when the person opens the list, with the item `id` selected, or else the first that waits. */
  open(inbox: Inbox | undefined, id?: string): void {
    this.update(inbox);
    const rows = inbox ? listedIn(inbox, this.#host.now()) : [];
    this.selection.reset(rows, (rows.find((item) => item.id === id) ?? rows.find(isOpen))?.id);
  }

  /** Stores the action. The selection goes on from an item that closes or is snoozed, and to one that is reopened. */
  async perform(item: Item, action: ItemAction): Promise<ActionReceipt> {
    const { selection } = this;
    const pressedAt = this.#host.now();
    const wasSelected = item.id === selection.selectedId;
    // A snoozed item goes to the end of the list, so its successor has to be found first.
    const next = selection.rows.slice(selection.index + 1).find((each) => this.#isWaiting(each));
    const stored = await this.actions.perform(this.#targetOf(item), action);
    if (action.type === "reopen") return this.#showReopened(item, pressedAt);
    this.update();
    const now = this.#host.now();
    const isLeaving = wasSelected && item.id === selection.selectedId;
    if (isLeaving && action.type === "snooze" && next && selection.select(next.id)) selection.pause(now);
    else selection.finish(item.id, now);
    return { text: receiptOf(stored), undoId: item.id };
  }

  /** Takes back the latest thing done in this host. */
  async undo(): Promise<ActionReceipt> {
    const pressedAt = this.#host.now();
    return this.#showReopened((await this.actions.undo()).before, pressedAt);
  }

  /** Makes a closing or a snooze that was stored some other way, as by a typed command, the next to undo. */
  record(items: readonly Item[], action: ItemAction | undefined): void {
    if (!action || action.type === "reopen") return;
    for (const item of items) this.actions.record(this.#targetOf(item), action, this.#host.now());
  }

  /** What follows a receipt, as in " · u to undo (2 s)". */
  undoHintFor({ undoId }: ActionReceipt): string {
    const offer = undoId === undefined ? undefined : this.actions.undoOffer(undoId);
    return offer ? ` · ${undoHintOf(offer)}` : "";
  }

  /** Milliseconds until the pause ends or the undo's countdown ticks. Ask before drawing, and draw again then. */
  redrawInMs(): number | undefined {
    const delays = [this.selection.pauseLeft(this.#host.now()), this.actions.undoOffer()?.changesInMs];
    const soonest = Math.min(...delays.map((ms) => ms || Infinity));
    return soonest === Infinity ? undefined : soonest;
  }

  #showReopened(before: Item, pressedAt: number): ActionReceipt {
    this.update();
    if (this.selection.select(before.id)) this.selection.pauseIfLate(pressedAt, this.#host.now());
    return { text: reopeningReceiptOf(before, String(before.n)) };
  }

  #isWaiting(item: Item): boolean {
    return isOpen(item) && !isSnoozed(item, this.#host.now());
  }

  /** The project here is only a label: every action goes to the caller's. */
  #targetOf(item: Item) {
    return { project: projectAt(this.#inbox?.project ?? "/"), item };
  }
}
