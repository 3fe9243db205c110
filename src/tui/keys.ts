import { InboxError } from "../inbox/error.ts";
import { KEYS } from "../inbox/view/offers.ts";
import { isGuest } from "./board.ts";
import { choicesFor } from "./choices.ts";
import { type Desk, undo } from "./desk.ts";
import { EMPTY, edited, type Field, textOf } from "./field.ts";
import { openAdd } from "./forms.ts";
import { openHelp } from "./help.ts";
import type { Key } from "./keyboard.ts";

type Binding = (desk: Desk) => void | Promise<void>;

const PAGE_ROWS = 10;

const move =
  (by: number): Binding =>
  ({ list }) =>
    list.move(by);

/** Never by more than shows at once, so that no line goes by unseen. */
const scroll =
  (lines: number): Binding =>
  ({ scroll }) => {
    const by = Math.sign(lines) * Math.min(Math.abs(lines), scroll.page);
    scroll.top = Math.max(0, Math.min(scroll.top + by, scroll.end));
  };

const turn =
  (by: number): Binding =>
  ({ list }) =>
    list.show(list.tabs.at((list.tabs.indexOf(list.tab) + by) % list.tabs.length) ?? list.tab, list.query);

function endSearch(desk: Desk): void {
  desk.search = undefined;
  if (desk.list.query) desk.list.show(desk.list.tab, "");
}

const IN_DIALOG: Record<string, Binding> = {
  down: scroll(1),
  up: scroll(-1),
  pagedown: scroll(Infinity),
  pageup: scroll(-Infinity),
};

const READING: Record<string, Binding> = { " ": scroll(Infinity), backspace: scroll(-Infinity) };

const ON_PAGE: Record<string, Binding> = { ...IN_DIALOG, ...READING, [KEYS.down]: scroll(1), [KEYS.up]: scroll(-1) };

const IN_SEARCH: Record<string, Binding> = {
  down: move(1),
  up: move(-1),
  escape: endSearch,
  return(desk) {
    desk.search = undefined;
  },
};

const IN_LIST: Record<string, Binding> = {
  ...READING,
  [KEYS.down]: move(1),
  [KEYS.up]: move(-1),
  down: move(1),
  up: move(-1),
  pagedown: move(PAGE_ROWS),
  pageup: move(-PAGE_ROWS),
  end: move(Infinity),
  home: move(-Infinity),
  tab: turn(1),
  "shift-tab": turn(-1),
  escape: endSearch,
  [KEYS.undo]: undo,
  [KEYS.add]: openAdd,
  "?": openHelp,
  q: (desk) => desk.quit(),
  "/"(desk) {
    desk.search = { ...EMPTY, before: desk.list.query };
  },
  paste({ list }) {
    // More of it may follow.
    list.settle();
    throw new InboxError(
      "invalid",
      `Pasted text is never taken as keys.${list.selected?.item ? " Press r to reply with it." : ""}`,
    );
  },
};

function search(desk: Desk, field: Field, key: Key): void {
  desk.search = edited(field, key);
  desk.list.show(desk.list.tab, textOf(desk.search));
}

function actOnItem(desk: Desk, { name }: Key, seen: string | undefined): void | Promise<void> {
  const { selected, isSettling } = desk.list;
  if (!selected) return;
  const choices = isGuest(selected) ? selected.choices() : selected.item ? choicesFor(desk, selected) : [];
  const key = name === "return" && selected.item ? "r" : name;
  const choice = choices.find((each) => each.key === key);
  if (!choice) return;
  if (!isSettling && selected.id === seen) return choice.take();
  // Starting the wait again also keeps a key that is held down from working through the list.
  desk.list.settle();
  throw new InboxError("conflict", "The selection had just moved, so that key did nothing.");
}

/** `seen` is the row that was selected on the screen when the key was pressed. */
export function takeKey(desk: Desk, key: Key, seen: string | undefined): void | Promise<void> {
  const { dialog, search: field } = desk;
  const bindings = dialog ? (dialog.isPage ? ON_PAGE : IN_DIALOG) : field ? IN_SEARCH : IN_LIST;
  if (key.name === "ctrl-z") return desk.terminal.suspend();
  const binding = (bindings === IN_LIST && desk.list.tab.keys?.[key.name]) || bindings[key.name];
  if (binding) return binding(desk);
  if (dialog) return dialog.take(key);
  return field ? search(desk, field, key) : actOnItem(desk, key, seen);
}
