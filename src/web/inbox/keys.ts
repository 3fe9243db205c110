/** The inbox's keyboard shortcuts. */

import { KEY_IGNORED } from "../../inbox/interaction/pause.ts";
import { isOpen } from "../../inbox/item.ts";
import { ITEM_LEGEND } from "../../inbox/view/help-text.ts";
import { KEYS, offersAt, reopeningOf } from "../../inbox/view/offers.ts";
import { isDialogOpen } from "../parts/dialog.tsx";
import { openLegend } from "../parts/legend.tsx";
import { isOnScreen } from "../parts/on-screen.ts";
import { shortcutOf } from "../parts/shortcut.ts";
import { isTextField } from "../parts/text-fields.ts";
import { showHint } from "../parts/toast.tsx";
import { isPerson } from "../session.ts";
import { actions } from "./actions.ts";
import { openAddDialog } from "./add-dialog.tsx";
import { askSnoozeLength, isUndoing, runOffer, undo } from "./commands.tsx";
import { query } from "./filter.ts";
import type { Row } from "./rows.ts";
import { allowsKey, finishWith, fold, moveSelection, selectedRow, unfold } from "./selection.ts";

const KEY_OUT_OF_SIGHT = "The selected item was out of sight, so that key did nothing. Here it is.";
const KEY_DURING_UNDO = "The undo was still on its way, so that key did nothing.";

export const openKeyLegend = (): void =>
  openLegend([...ITEM_LEGEND, ["/", "Search"], ["Esc", "Leave a field, or fold the item"]]);

/** The shortcuts that act on no item. */
const LIST_SHORTCUTS: Record<string, () => unknown> = {
  [KEYS.down]: () => moveSelection(1),
  [KEYS.up]: () => moveSelection(-1),
  [KEYS.undo]: () => undo(),
  [KEYS.add]: () => isPerson.value && openAddDialog(),
  "/": () => document.getElementById("search")?.focus(),
  "?": openKeyLegend,
  Escape() {
    if (selectedRow.value) fold(selectedRow.value.item.id);
    else query.value = "";
  },
};

/** Returns what the key does to the row's item, if anything. */
function itemShortcut(row: Row, key: string): (() => void) | undefined {
  const { item } = row;
  if (key === "S" && isOpen(item)) return () => askSnoozeLength(row);
  const offer = (isOpen(item) ? offersAt(item, Date.now()) : [reopeningOf(item)]).find((each) => each.key === key);
  if (!offer) return undefined;
  return () => {
    runOffer(row, offer);
    // The selection moves at the press and not at the reply, so that it never moves at a time that the network picks.
    if (offer.verb !== "reopen" && actions.isBusy(item.id)) finishWith(item.id);
  };
}

/** Returns why the key must not act on the selected card, if it must not. What was out of sight is brought into view. */
function refusalOf({ item: { id } }: Row, key: string): string | undefined {
  // Opening the reply changes nothing, and refusing it would turn the words that follow into shortcuts.
  if (key === "r") return undefined;
  if (isUndoing()) return KEY_DURING_UNDO;
  const card = document.querySelector(".card.selected");
  // In a tall card, an option can be out of sight while the card is not.
  const subject = card?.querySelector(`.choices [data-key="${key}"]`) ?? card;
  const isShown = isOnScreen(subject) && Boolean(card?.querySelector(".body"));
  if (allowsKey(isShown ? id : undefined)) return undefined;
  if (isShown) return KEY_IGNORED;
  unfold(id);
  subject?.scrollIntoView({ block: "nearest" });
  return KEY_OUT_OF_SIGHT;
}

function runUnlessRefused(row: Row, key: string, shortcut: () => void): void {
  const refusal = refusalOf(row, key);
  actions.undoStack.recordKey(key, !refusal, Date.now());
  if (refusal) showHint(refusal);
  else shortcut();
}

export function onKey(event: KeyboardEvent): void {
  const { target } = event;
  if (isTextField(target) && !isDialogOpen()) {
    if (event.key === "Escape" || (event.key === "Enter" && target.id === "search")) target.blur();
    return;
  }
  const key = shortcutOf(event);
  // A key that is held down moves the selection, and does nothing else.
  if (key === undefined || (event.repeat && key !== KEYS.down && key !== KEYS.up)) return;
  const row = isPerson.value ? selectedRow.value : undefined;
  const forItem = row && itemShortcut(row, key);
  const shortcut = forItem ? () => runUnlessRefused(row, key, forItem) : LIST_SHORTCUTS[key];
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
}
