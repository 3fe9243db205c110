import { type Item, timeOf } from "../../inbox/item.ts";
import { MINUTE, SECOND } from "../../inbox/limits.ts";
import type { Wait } from "../../inbox/view/waits.ts";
import type { PushTables } from "./tables.ts";

/** Functions over the rows of `push_items`, shared by the code that sends pushes and the code that removes them. */

export type PushRow = PushTables["push_items"];

/** The `project` of a row for a host's prompt or failure, whose `item_id` is then the wait's id. */
export const NO_PROJECT = "";

/** The prompts and failures that may be pushed. Nothing while they cannot be read. */
export type Waits = Wait[] | undefined;

export const isStillWaiting = (row: PushRow, waits: Waits): boolean =>
  waits?.some(({ id }) => id === row.item_id) ?? true;

export const roundOf = (item: Item): number => timeOf(item.snoozedUntil);

/**
 * Whether the row is for the item's latest snooze. Closing an item clears its snooze, and undoing that must not push
 * again.
 */
export const isCurrentFor = (row: PushRow | undefined, item: Item): row is PushRow =>
  row !== undefined && row.round >= roundOf(item);

export const isOnPhone = ({ retry_at, sequence }: PushRow): boolean => retry_at === null && sequence !== "";

export const retryAt = (attempts: number): number => Date.now() + Math.min(2 ** (attempts - 1) * SECOND, 5 * MINUTE);
