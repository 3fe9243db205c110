import { isOpen } from "../../inbox/item.ts";
import { ITEM_LEGEND } from "../../inbox/view/guidance.ts";
import { KEYS, offersAt, reopeningOf } from "../../inbox/view/offers.ts";
import { isDialogOpen } from "../parts/dialog.tsx";
import { openLegend } from "../parts/legend.tsx";
import { isPerson } from "../session.ts";
import { accept, openSnooze, undo } from "./acts.tsx";
import { openAdd } from "./add.tsx";
import { neighbour, query, select, selected, selectedId } from "./list.ts";

export const openHelp = (): void =>
  openLegend([...ITEM_LEGEND, ["/", "Search"], ["Esc", "Leave a field, or fold the item"]]);

/** The focus goes along, so that Tab and a screen reader go on from the selected item. */
function goTo(id: string | undefined): void {
  if (id === undefined) return;
  select(id);
  requestAnimationFrame(() => {
    if (!isTyping(document.activeElement))
      document.querySelector<HTMLElement>(".selected .head")?.focus({ preventScroll: true });
  });
}

const isTyping = (target: EventTarget | null): target is HTMLElement =>
  target instanceof HTMLElement && target.matches("input, textarea, select");

const BINDINGS: Record<string, () => unknown> = {
  [KEYS.down]: () => goTo(neighbour(1)),
  [KEYS.up]: () => goTo(neighbour(-1)),
  [KEYS.undo]: undo,
  [KEYS.add]: () => isPerson.value && openAdd(),
  "/": () => document.getElementById("search")?.focus(),
  "?": openHelp,
  Escape() {
    if (selected.value) select(undefined);
    else query.value = "";
  },
};

function bindingFor(key: string): (() => unknown) | undefined {
  const entry = selected.value;
  if (!entry || !isPerson.value) return BINDINGS[key];
  const { item } = entry;
  if (key === "S" && isOpen(item)) return () => openSnooze(entry);
  const offer = (isOpen(item) ? offersAt(item, Date.now()) : [reopeningOf(item)]).find((each) => each.key === key);
  if (!offer) return BINDINGS[key];
  const next = neighbour(1) ?? neighbour(-1);
  return async () => (await accept(entry, offer)) && selectedId.value === item.id && goTo(next);
}

/** A key that is held down moves, and answers nothing. */
export function onKey(event: KeyboardEvent): void {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || isDialogOpen()) return;
  if (isTyping(target)) {
    if (key === "Escape" || (key === "Enter" && target.id === "search")) target.blur();
    return;
  }
  const binding = event.repeat && key !== KEYS.down && key !== KEYS.up ? undefined : bindingFor(key);
  if (!binding) return;
  event.preventDefault();
  binding();
}
