import { InboxError } from "../inbox/error.ts";
import type { Item } from "../inbox/item.ts";
import type { Action } from "../inbox/rules/action.ts";
import { requireOpen } from "../inbox/rules/close.ts";
import { type Caller, dispatch } from "../inbox/store.ts";
import { subjectOf } from "../inbox/view/names.ts";
import { changedSince, isAsLeft, NOTHING_TO_UNDO, receiptOf, reopeningReceiptOf } from "../inbox/view/receipts.ts";
import { type Entry, entryOf } from "./board.ts";
import type { Field } from "./field.ts";
import type { Key } from "./keyboard.ts";
import type { Panel } from "./layout.ts";
import type { List } from "./list.ts";
import type { Style } from "./paint.ts";
import type { Terminal } from "./terminal.ts";

/** Takes the keys and the panel until it closes. It keeps to the item that it was opened on. */
export interface Dialog {
  panel(columns: number): Panel;
  take(key: Key): void | Promise<void>;
  /** It is there to be read: it gets all the room, and the keys that move in the list scroll it. */
  isPage?: boolean;
}

/** All that is on the screen, and what the keys work with. */
export interface Desk {
  caller: Caller;
  terminal: Terminal;
  list: List;
  dialog?: Dialog;
  /** The search, while it is being typed. */
  search?: Field;
  /** Until the next key. With `about`, it goes on to say whether that item's outcome has been delivered. */
  notice?: { text: string; style: Style; about?: Entry };
  /** How far the panel has scrolled, and as last drawn, how far it can and how much of it shows. */
  scroll: { top: number; end: number; page: number };
  /** Replies that were left unsent, by entry. */
  drafts: Map<string, Field>;
  /** What the person has closed or snoozed here, the latest last. */
  handled: Entry[];
  /** Resolves once the list shows every change that this process has made. */
  refresh(): Promise<void>;
  quit(): void;
}

export function openDialog(desk: Desk, dialog: Dialog | undefined): void {
  desk.dialog = dialog;
  desk.scroll.top = 0;
}

export const callerAt = ({ caller }: Desk, { project }: Entry): Caller => ({ ...caller, project });

/** The entry's item as it is on disk. After a file is deleted, its number may belong to another question. */
async function stillThere({ caller }: Desk, { project, item, name }: Entry): Promise<Item> {
  const found = await caller.store.find(project, item.n);
  if (found?.id === item.id) return found;
  throw new InboxError("not-found", `Item ${item.n} is no longer in the list of ${name}.`);
}

export const stillOpen = async (desk: Desk, entry: Entry): Promise<Item> => requireOpen(await stillThere(desk, entry));

/** Says what became of the entry, and goes on to the next. */
export async function moveOn(desk: Desk, entry: Entry): Promise<void> {
  const done = entryOf(entry.project, await stillThere(desk, entry));
  await desk.refresh();
  desk.handled.push(done);
  desk.drafts.delete(entry.id);
  desk.notice = { text: receiptOf(done.item, subjectOf(done)), style: "good", about: done };
  openDialog(desk, undefined);
  desk.list.finish(entry);
}

/** Closes or snoozes the entry. */
export async function handle(desk: Desk, entry: Entry, action: Action): Promise<void> {
  await stillThere(desk, entry);
  await dispatch(callerAt(desk, entry), action);
  await moveOn(desk, entry);
}

export async function reopen(desk: Desk, entry: Entry): Promise<void> {
  const before = await stillThere(desk, entry);
  await dispatch(callerAt(desk, entry), { type: "reopen", numbers: [entry.item.n] });
  await desk.refresh();
  desk.notice = { text: reopeningReceiptOf(before, subjectOf(entry)), style: "good" };
}

/** Takes back the latest thing done here, and never an outcome that someone has given the item since. */
export async function undo(desk: Desk): Promise<void> {
  const entry = desk.handled.pop();
  if (!entry) throw new InboxError("not-found", NOTHING_TO_UNDO);
  if (!isAsLeft(await stillThere(desk, entry), entry.item))
    throw new InboxError("conflict", changedSince(subjectOf(entry)));
  await reopen(desk, entry);
  desk.list.reveal(entry);
}
