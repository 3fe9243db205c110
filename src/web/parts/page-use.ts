/** Tracks whether the person is using the page. Lists keep their rows in place meanwhile. */

import { signal } from "@preact/signals";
import { SECOND } from "../../inbox/limits.ts";

/** Long enough to read a question between two taps. */
const IDLE_MS = 30 * SECOND;

/** True from a touch, a key or a move of the pointer, until the person has been idle for a while or leaves the page. */
export const isPageInUse = signal(false);

let idleTimer: ReturnType<typeof setTimeout> | undefined;

function endUse(): void {
  isPageInUse.value = false;
}

/** Marks the page as in use, and restarts the idle timer. Input events call it already. */
export function notePageUse(): void {
  isPageInUse.value = true;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(endUse, IDLE_MS);
}

// Not `input`: a redraw before a field's own listener has run would put its old value back.
for (const type of ["pointerdown", "pointermove", "wheel", "keydown", "beforeinput"]) {
  addEventListener(type, notePageUse, { capture: true, passive: true });
}
addEventListener("blur", endUse);
document.addEventListener("visibilitychange", () => document.hidden && endUse());
