/** The Notifications view's keyboard shortcuts. */
import { KEYS } from "../../inbox/view/offers.ts";
import type { NotificationsPage } from "../../sources/model.ts";
import { NOTIFICATION_KEYS, NOTIFICATION_LEGEND, offersFor } from "../../sources/view.ts";
import { openLegend } from "../parts/legend.tsx";
import { isOnScreen } from "../parts/on-screen.ts";
import { shortcutOf } from "../parts/shortcut.ts";
import { syncNow } from "./actions.tsx";
import { runOfferForKey } from "./card.tsx";
import { selectedId } from "./state.ts";
import { isHeld, undo } from "./undo.ts";

export const openHelp = (): void => openLegend(NOTIFICATION_LEGEND);

function select(id: string | undefined): void {
  selectedId.value = id ?? selectedId.value;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".selected .head")?.focus({ preventScroll: true }));
}

/** Handles a key in the Notifications view. Only moves repeat, and no key acts on a card that is out of sight. */
export function onKey(event: KeyboardEvent, { rows, sources }: NotificationsPage): void {
  const key = shortcutOf(event);
  const isMove = key === KEYS.down || key === KEYS.up;
  if (key === undefined || (event.repeat && !isMove)) return;
  const at = rows.findIndex(({ id }) => id === selectedId.value);
  const notification = rows[at];
  const bindings: Record<string, () => unknown> = {
    [KEYS.down]: () => select(rows[at + 1]?.id),
    [KEYS.up]: () => select(rows[Math.max(0, at - 1)]?.id),
    [KEYS.undo]: undo,
    [NOTIFICATION_KEYS.sync]: syncNow,
    "?": openHelp,
    Escape: () => (selectedId.value = undefined),
  };
  const card = document.querySelector(".notification.selected");
  const isOffer = notification && offersFor(notification, sources, Date.now()).some((offer) => offer.key === key);
  if (isOffer && !isOnScreen(card)) {
    card?.scrollIntoView({ block: "center" });
    return;
  }
  const pressed = notification && runOfferForKey({ notification, sources }, key);
  if (pressed || bindings[key]) event.preventDefault();
  bindings[key]?.();
  if (notification && isHeld(notification)) select((rows[at + 1] ?? rows[at - 1])?.id);
}
