/** Makes an action safe to send twice, by recording recent request ids in the list. */
import { isRecord } from "../arguments.ts";
import { type Inbox, isoOf, timeOf } from "../item.ts";
import { MINUTE } from "../limits.ts";
import type { Action, Change } from "./action.ts";

/** A sender gives up on a request within seconds, so its record is needed only briefly. */
const KEPT_MS = MINUTE;
const KEPT_REQUESTS = 100;

/** What one request changed. It is stored in the list, so that a change and its record are saved together. */
interface AppliedRequest {
  id: string;
  at: string;
  numbers: number[];
  effect?: Change["effect"];
}

const isAppliedRequest = (value: unknown): value is AppliedRequest => isRecord(value) && Array.isArray(value.numbers);

/**
 * Applies an action at most once for each `requestId`. A repeat changes nothing, and returns the items that the first
 * try changed. This lets a client send any action again when the reply was lost.
 */
export function applyOnce(inbox: Inbox, action: Action, now: number, apply: () => Change): Change {
  const { requestId } = action;
  // A claim has an id of its own, which already makes its actions safe to repeat.
  if (requestId === undefined || "claim" in action) return apply();

  const { recentRequests: stored }: Inbox & { recentRequests?: unknown } = inbox;
  const recent = Array.isArray(stored) ? stored.filter(isAppliedRequest) : [];
  const first = recent.find(({ id }) => id === requestId);
  if (first) {
    const items = first.numbers.flatMap((n) => inbox.items.find((item) => item.n === n) ?? []);
    return { inbox, items, effect: first.effect };
  }

  const change = apply();
  if (change.inbox === inbox) return change;
  const applied = { id: requestId, at: isoOf(now), numbers: change.items.map(({ n }) => n), effect: change.effect };
  const recentRequests = [...recent.filter(({ at }) => now - timeOf(at) < KEPT_MS), applied].slice(-KEPT_REQUESTS);
  const recorded = { ...change.inbox, recentRequests };
  return { ...change, inbox: recorded };
}
