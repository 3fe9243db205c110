/**
 * The rows on screen. While the person is using the page, or a reply box has the cursor, no row changes place: one that
 * has been dealt with stays where it is, and a new one goes to the end. The rows are sorted again afterwards, or when
 * the person asks for another list.
 */

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Target } from "../../inbox/interaction/actions.ts";
import type { Item } from "../../inbox/item.ts";
import { isPageInUse } from "../parts/page-use.ts";
import { focusedReplyId } from "./drafts.ts";
import { isInChosenProject, projectKey, query, section } from "./filter.ts";
import { closedMatches, isHistoryLoaded } from "./history.ts";
import { listedOpen } from "./listed-items.ts";
import { currentItemOf, projects } from "./projects.ts";

export interface Row extends Target {
  /** The item as it was when the row took its place. That decides its heading, and whether it is shown whole. */
  placedAs: Item;
  /** It arrived while the rows were held still, and belongs higher up. */
  isOutOfOrder?: boolean;
}

const sortCount = signal(0);

/** Changes whenever the person asks for another list, or for this one to be sorted. */
const listKey = computed(() => {
  const isLoading = section.value === "history" && !isHistoryLoaded.value;
  return JSON.stringify([section.value, projectKey.value, query.value, isLoading, sortCount.value]);
});

export const list = signal<{ key: string; rows: Row[]; isHeldStill: boolean }>({
  key: "",
  rows: [],
  isHeldStill: false,
});

const hasFocusedReply = computed(() => focusedReplyId.value !== undefined);

const rowOf = (target: Target): Row => ({ ...target, placedAs: target.item });

/** Returns the `shown` rows in their places, each with its item as it is now, and after them the new ones of `listed`. */
function holdStill(shown: Row[], listed: Target[]): Row[] {
  const unplaced = new Map(listed.map(({ item }) => [item.id, item]));
  const rows: Row[] = [];
  for (const row of shown) {
    const item = unplaced.get(row.item.id) ?? currentItemOf(row);
    unplaced.delete(row.item.id);
    if (item) rows.push(item === row.item ? row : { ...row, item });
  }
  if (unplaced.size === 0) return rows;
  const lastKept = listed.findLastIndex(({ item }) => !unplaced.has(item.id));
  const isEndOutOfOrder = rows.at(-1)?.isOutOfOrder;
  for (const [index, target] of listed.entries()) {
    if (unplaced.has(target.item.id))
      rows.push({ ...rowOf(target), isOutOfOrder: isEndOutOfOrder || index < lastKept });
  }
  return rows;
}

effect(() => {
  const listed = section.value === "history" ? closedMatches.value.filter(isInChosenProject) : listedOpen.value;
  const [key, shown] = [listKey.value, list.peek()];
  // With nothing left to tap by mistake, the rows can go at once.
  const mayBeTapped = isPageInUse.value && listed.length > 0;
  // If the box with the cursor went away, the words meant for it would be shortcuts on another item.
  const isHeldStill = (mayBeTapped || hasFocusedReply.value) && key === shown.key && projects.value !== undefined;
  const rows = isHeldStill ? untracked(() => holdStill(shown.rows, listed)) : listed.map(rowOf);
  list.value = { key, rows, isHeldStill };
});

/** Removes the rows that have been dealt with, and puts the others in order. */
export function sortRows(): void {
  sortCount.value++;
}

/** Gives a replaced item's place to its replacement, so that a reply which moves with it stays under the cursor. */
export function replaceRow(oldId: string, replacement: Target): void {
  const shown = list.peek();
  if (!shown.isHeldStill || !shown.rows.some(({ item }) => item.id === oldId)) return;
  const rows = shown.rows
    .filter(({ item }) => item.id !== replacement.item.id)
    .map((row) => (row.item.id === oldId ? { ...row, ...replacement } : row));
  list.value = { ...shown, rows };
}
