import { KEYS } from "../../inbox/view/offers.ts";
import type { NotificationsPage } from "../../sources/model.ts";
import { NOTIFICATION_KEYS, NOTIFICATION_LEGEND } from "../../sources/view.ts";
import { isDialogOpen } from "../parts/dialog.tsx";
import { openLegend } from "../parts/legend.tsx";
import { syncNow } from "./actions.tsx";
import { press } from "./card.tsx";
import { selectedId } from "./state.ts";
import { isHeld, undo } from "./undo.ts";

export const openHelp = (): void => openLegend(NOTIFICATION_LEGEND);

function goTo(id: string | undefined): void {
  selectedId.value = id ?? selectedId.value;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".selected .head")?.focus({ preventScroll: true }));
}

/** A key that is held down moves, and puts nothing away. */
export function onKey(event: KeyboardEvent, { rows, sources }: NotificationsPage): void {
  const { key } = event;
  const isMove = key === KEYS.down || key === KEYS.up;
  if (event.ctrlKey || event.metaKey || event.altKey || (event.repeat && !isMove) || isDialogOpen()) return;
  const at = rows.findIndex(({ id }) => id === selectedId.value);
  const notification = rows[at];
  const bindings: Record<string, () => unknown> = {
    [KEYS.down]: () => goTo(rows[at + 1]?.id),
    [KEYS.up]: () => goTo(rows[Math.max(0, at - 1)]?.id),
    [KEYS.undo]: undo,
    [NOTIFICATION_KEYS.sync]: syncNow,
    "?": openHelp,
    Escape: () => (selectedId.value = undefined),
  };
  const pressed = notification && press({ notification, sources }, key);
  if (pressed || bindings[key]) event.preventDefault();
  bindings[key]?.();
  if (notification && isHeld(notification)) goTo((rows[at + 1] ?? rows[at - 1])?.id);
}
