import { signal } from "@preact/signals";
import { UNDO_MS } from "../../inbox/limits.ts";
import type { Notification } from "../../sources/model.ts";
import { createUndoHold } from "../../sources/undo-hold.ts";
import { showErrorToast, showToast } from "../parts/toast.tsx";
import { changeCount, selectedId } from "./state.ts";

/** The page's undo for a delete, an unsubscribe or a snooze. */

/** A component that calls `isHeld` renders again when this changes. */
const revision = signal(0);

const held = createUndoHold({
  onChange: () => revision.value++,
  onStored: () => changeCount.value++,
  onError: showErrorToast,
});

export const { reload } = held;

export function hold(notification: Notification, receipt: string, post: () => Promise<unknown>): void {
  held.add(notification, post);
  showToast({ text: receipt, offers: { Undo: undo }, forMs: UNDO_MS });
}

export function undo(): void {
  const { id, text } = held.undo();
  if (id) selectedId.value = id;
  showToast({ text });
}

export const isHeld = (notification: Notification): boolean => revision.value > 0 && held.has(notification);

// A phone stops a hidden page's timers, and may never start them again.
document.addEventListener("visibilitychange", () => document.hidden && held.flush());
