import { copyToClipboard, type ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Component, decodeKittyPrintable, type KeyId, matchesKey, type TUI } from "@earendil-works/pi-tui";
import { messageOf } from "../src/inbox/error.ts";
import { type Item, isOpen } from "../src/inbox/item.ts";
import type { Action } from "../src/inbox/rules/action.ts";
import { type Caller, dispatch } from "../src/inbox/store.ts";
import { someOf } from "../src/inbox/text.ts";
import { KEYS, type Offer } from "../src/inbox/view/offers.ts";
import { copyReceiptOf, receiptOf, UNDO_HINT } from "../src/inbox/view/receipts.ts";
import { listedIn, selectionAfterSnooze, selectionIn } from "../src/inbox/view/view.ts";
import { offersIn } from "./card.ts";
import { explain } from "./explain.ts";
import { addField, type Field, fieldFor } from "./fields.ts";
import { type Picking, renderPicker } from "./picker-view.ts";
import { callerAs, type Session } from "./session.ts";

const ALIASES: Partial<Record<KeyId, string>> = {
  up: KEYS.up,
  down: KEYS.down,
  enter: "enter",
  escape: "esc",
  "ctrl+c": "esc",
  space: " ",
};

const keyIn = (data: string): string =>
  Object.entries(ALIASES).find(([id]) => matchesKey(data, id as KeyId))?.[1] ?? decodeKittyPrintable(data) ?? data;

function createPicker(session: Session, ctx: ExtensionContext, tui: TUI, state: Picking, close: () => void): Component {
  /** A command that opened a field wants nothing more of the picker. */
  const isForField = state.field !== undefined;
  const { ui } = ctx;
  const person = () => callerAs(session, ctx, "person");
  const rows = (): Item[] => (session.inbox && !session.fault ? listedIn(session.inbox, Date.now()) : []);
  let queue = Promise.resolve();

  function say(text: string, isRefusal = false): void {
    state.notice = { text, tone: isRefusal ? "urgent" : "quiet" };
  }

  async function act(action: Action): Promise<Item[]> {
    const { inbox, items } = await dispatch(await person(), action);
    session.inbox = inbox;
    return items;
  }

  async function bringBack(action: Action): Promise<void> {
    const items = await act(action);
    state.selected = items[0];
    say(`Reopened ${someOf(items.map(({ n }) => n))}.`);
  }

  async function goTo({ store, project }: Caller, item: Item | undefined): Promise<void> {
    session.inbox = await store.read(project);
    state.selected = item;
  }

  async function take(item: Item, { verb, action, text = "", what }: Offer): Promise<void> {
    if (action?.type === "reopen") await bringBack(action);
    else if (action) {
      const [changed = item] = await act(action);
      if (verb === "snooze" && session.inbox) state.selected = selectionAfterSnooze(session.inbox, item, Date.now());
      say(`${receiptOf(changed)} · ${UNDO_HINT}`);
    } else if (verb === "reply") state.field = await fieldFor(await callerAs(session, ctx, "person"), item);
    else if (verb === "copy") await copyToClipboard(text).then(() => say(copyReceiptOf(what)));
    else {
      explain(session, item);
      close();
    }
  }

  async function inList(key: string): Promise<void> {
    const open = rows().filter(isOpen);
    const item = selectionIn(rows(), state.selected);
    const offer = item && offersIn(item).find((each) => (key === "enter" ? each.verb === "reply" : each.key === key));
    state.page = key === " " ? state.page + 1 : 0;
    state.selected = item;
    if (item && offer) await take(item, offer);
    else if (key === "esc" || key === "q") close();
    else if (key === KEYS.add) state.field = addField(goTo);
    else if (key === KEYS.undo) await bringBack({ type: "undo" });
    else if (item && (key === KEYS.up || key === KEYS.down)) {
      state.selected = open[open.indexOf(item) + (key === KEYS.up ? -1 : 1)] ?? item;
    }
  }

  async function inField(field: Field, data: string): Promise<void> {
    const key = keyIn(data);
    if (key !== "enter" && key !== "esc") return field.handleInput(data);
    const next = key === "enter" ? await field.submit(await person()) : "";
    state.field = typeof next === "string" ? undefined : next;
    if (typeof next !== "string") return;
    if (!isForField) return say(next);
    if (next) ui.notify(next);
    close();
  }

  return {
    invalidate() {},
    render(width) {
      // Once an item has been shown as selected, no arrival moves the selection from it.
      if (!state.field) state.selected = selectionIn(rows(), state.selected);
      return renderPicker(session, state, rows(), ui.theme, { width, height: tui.terminal.rows });
    },
    // Keys wait their turn: what is typed right after `r` belongs in its field, and is never taken for shortcuts.
    handleInput(data) {
      queue = queue
        .then(() => {
          state.notice = undefined;
          if (session.isPicking) return state.field ? inField(state.field, data) : inList(keyIn(data));
        })
        .catch((error) => say(messageOf(error), true))
        .then(() => tui.requestRender());
    },
  };
}

/** Takes the editor's place until the person closes it. With `answering`, it opens on that item's field. */
export async function openPicker(
  session: Session,
  ctx: ExtensionContext,
  { n, answering }: { n?: number; answering?: Item } = {},
): Promise<void> {
  const selected = answering ?? session.inbox?.items.find((item) => item.n === n);
  const state: Picking = {
    selected,
    page: 0,
    field: answering && (await fieldFor(await callerAs(session, ctx, "person"), answering)),
  };
  session.isPicking = true;
  try {
    await ctx.ui.custom<void>((tui, _theme, _keys, done) => createPicker(session, ctx, tui, state, done));
  } finally {
    session.isPicking = false;
    session.nudge();
  }
}
