import { timeOf } from "../item.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../limits.ts";

/** Formats lengths of time and ages. */

/** A length of time, rounded to one unit, as in "3h". */
export function durationOf(ms: number): string {
  if (ms >= 2 * DAY) return `${Math.round(ms / DAY)}d`;
  if (ms >= 90 * MINUTE) return `${Math.round(ms / HOUR)}h`;
  return ms >= MINUTE ? `${Math.round(ms / MINUTE)}m` : `${Math.ceil(ms / SECOND)}s`;
}

export const UNITS = { s: SECOND, m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

/** A length of time to the second, as in "1h 30m". `parseDuration` can read it back. */
export function exactDurationOf(ms: number): string {
  let left = Math.ceil(ms / SECOND) * SECOND;
  const parts = (["d", "h", "m", "s"] as const).flatMap((unit) => {
    const amount = Math.floor(left / UNITS[unit]);
    left %= UNITS[unit];
    return amount > 0 ? `${amount}${unit}` : [];
  });
  return parts.join(" ");
}

export const ageOf = (iso: string | undefined, now: number): string =>
  now - timeOf(iso) < MINUTE ? "now" : durationOf(now - timeOf(iso));

export function agoOf(iso: string | undefined, now: number): string {
  const age = ageOf(iso, now);
  return age === "now" ? "just now" : `${age} ago`;
}

export const snoozeLeftOf = (until: string | undefined, now: number): string =>
  `snoozed for ${durationOf(timeOf(until) - now)}`;
