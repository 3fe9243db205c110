import { signal } from "@preact/signals";
import { SECOND } from "../inbox/limits.ts";

const TICK_MS = 20 * SECOND;

/** The time that the page is drawn for. It moves when ages do, and when something asks. */
export const now = signal(Date.now());

let timer: ReturnType<typeof setTimeout> | undefined;

/** Moves the clock now, and again by `deadline` at the latest. */
export function tick(deadline: (now: number) => number | undefined): void {
  const time = Date.now();
  now.value = time;
  clearTimeout(timer);
  timer = setTimeout(tick, Math.min(TICK_MS, (deadline(time) ?? Infinity) - time + 1), deadline);
}
