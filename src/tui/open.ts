import { messageOf } from "../inbox/error.ts";
import type { Item } from "../inbox/item.ts";
import { SECOND } from "../inbox/limits.ts";
import type { Project } from "../inbox/project.ts";
import { takeRings } from "../inbox/rules/ring.ts";
import type { Caller, LiveStore } from "../inbox/store.ts";
import { oneLine } from "../inbox/text.ts";
import { alert } from "../local/alert.ts";
import type { Installation } from "../local/installation.ts";
import { followBoard } from "./board.ts";
import type { Desk } from "./desk.ts";
import type { Key } from "./keyboard.ts";
import { takeKey } from "./keys.ts";
import { List } from "./list.ts";
import { offerNotifications } from "./notifications/offer.ts";
import { type Aside, isTooSmall, screenOf, titleOf } from "./screen.ts";
import { takeTerminal } from "./terminal.ts";

/** Ages are drawn again this often. Nothing is read for it. */
const AGEING_MS = 20 * SECOND;

export interface Options {
  /** With it, someone who has a source gets the Notifications tab. */
  installation?: Installation;
  aside?: Aside;
  /** No bell and no alert. */
  isSilent?: boolean;
}

export interface OpenInbox {
  /** Resolves when the person has quit and the terminal is theirs again. */
  closed: Promise<void>;
  redraw(): void;
  close(): void;
}

/** The full-screen inbox of every project. New items go in the caller's. */
export async function openInbox(caller: Caller & { store: LiveStore }, options: Options = {}): Promise<OpenInbox> {
  let seen: string | undefined;
  let pending = Promise.resolve();
  let isBusy = false;
  let isOver = false;
  let onClosed = (): void => undefined;

  function redraw(): void {
    const [columns, rows] = [process.stdout.columns || 80, process.stdout.rows || 24];
    const id = isTooSmall(columns, rows) ? undefined : list.selected?.id;
    if (id !== seen && !desk.dialog) desk.scroll.top = 0;
    seen = id;
    list.tab.readOn?.(list.at, list.query);
    desk.terminal.show(screenOf(desk, columns, rows, options.aside), titleOf(list.board));
  }

  /** A key that changes the list draws it once, when it is through. */
  function onChange(): void {
    if (!isBusy && !isOver) redraw();
  }

  function complain(error: unknown): void {
    desk.notice = { text: oneLine(messageOf(error)), style: "urgent" };
  }

  /** Keys wait their turn, and each is for the row that was on the screen when it came. */
  function onKeys(keys: Key[]): void {
    const target = seen;
    if (keys.some(({ name }) => name === "ctrl-c")) desk.quit();
    pending = pending.then(async () => {
      isBusy = true;
      for (const key of keys) {
        if (isOver) return;
        desk.notice = undefined;
        await (async () => takeKey(desk, key, target))().catch(complain);
      }
      isBusy = false;
      redraw();
    });
  }

  async function ring(arrivals: Item[], project: Project): Promise<void> {
    const items = options.isSilent ? [] : await takeRings({ ...caller, project }, arrivals);
    if (items.length === 0) return;
    process.stdout.write("\x07");
    alert(items, project);
  }

  const list = new List(redraw);
  const desk: Desk = {
    caller,
    list,
    terminal: takeTerminal({
      onKeys,
      onBlank: redraw,
      beforeStop: () => Promise.all(list.tabs.map((tab) => tab.flush?.())),
    }),
    scroll: { top: 0, end: 0, page: 1 },
    drafts: new Map(),
    handled: [],
    refresh: () => following.refresh(),
    quit() {
      isOver = true;
      desk.terminal.close();
      onClosed();
    },
  };
  const quitting = new Promise<void>((resolve) => {
    onClosed = resolve;
  });

  // A list that is still under another spelling of this project joins it now. A failure shows as its fault.
  await caller.store.read(caller.project).catch(() => undefined);
  const following = await followBoard(caller.store, {
    onBoard(board) {
      list.update(board);
      onChange();
    },
    onArrivals: (items, project) => void ring(items, project).catch(complain).then(redraw),
  });
  const ageing = setInterval(redraw, AGEING_MS).unref();
  const withdraw = options.installation && offerNotifications(desk, options.installation, onChange);
  const closed = quitting.then(async () => {
    clearInterval(ageing);
    await Promise.all([following.stop(), withdraw?.()]);
  });
  return { redraw, close: desk.quit, closed };
}
