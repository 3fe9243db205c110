import { type Item, timeOf } from "../../inbox/item.ts";
import { MINUTE, SECOND } from "../../inbox/limits.ts";
import type { PushTables } from "./tables.ts";

export type Row = PushTables["push_items"];

export const roundOf = (item: Item): number => timeOf(item.snoozedUntil);

/** Closing an item clears its snooze, and undoing that is no reason to push again. */
export const covers = (row: Row | undefined, item: Item): row is Row => row !== undefined && row.round >= roundOf(item);

export const isOnPhone = ({ retry_at, sequence }: Row): boolean => retry_at === null && sequence !== "";

export const retryAt = (attempts: number): number => Date.now() + Math.min(2 ** (attempts - 1) * SECOND, 5 * MINUTE);
