/**
 * The rows on screen. While the person is using the page, or a reply box has the cursor, no row changes place: one that
 * has been dealt with stays where it is, and a new one goes to the end. The rows are sorted again afterwards, or when
 * the person asks for another list.
 */

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Target } from "../../inbox/interaction/actions.ts";
import { allAgents, allWaits } from "../conversations/listed.ts";
import { isPageInUse } from "../parts/page-use.ts";
import { hasLoaded } from "./counts.ts";
import { focusedReplyId } from "./drafts.ts";
import { isInChosenProject, projectKey, query, section } from "./filter.ts";
import { closedMatches, isHistoryLoaded } from "./history.ts";
import { listedOpen } from "./listed-items.ts";
import { currentItemOf } from "./projects.ts";
import { idOf, type Listed, subjectIn } from "./targets.ts";

interface Placement {
  id: string;
  /** What the row listed when it took its place. That decides its heading, and whether it is shown whole. */
  placedAs: Listed;
  /** It arrived while the rows were held still, and belongs higher up. */
  isOutOfOrder?: boolean;
}

export type Row = Listed & Placement;

const sortCount = signal(0);

/** Changes whenever the person asks for another list, or for this one to be sorted. */
const listKey = computed(() => {
  const isLoading = section.value === "history" && !isHistoryLoaded.value;
  return JSON.stringify([section.value, projectKey.value, query.value, isLoading, sortCount.value]);
});

export const list = signal<{ key: string; rows: Row[]; isHeldStill: boolean; isLoaded: boolean }>({
  key: "",
  rows: [],
  isHeldStill: false,
  isLoaded: false,
});

const hasFocusedReply = computed(() => focusedReplyId.value !== undefined);

const rowOf = (listed: Listed): Row => ({ ...listed, id: idOf(listed), placedAs: listed });

/** What has become of a row that the section no longer lists. */
function unlistedStateOf(row: Row): Listed | undefined {
  if ("item" in row) {
    const item = currentItemOf(row);
    return item && { project: row.project, item };
  }
  const isSame = (each: Listed) => idOf(each) === row.id;
  if ("wait" in row) return allWaits.value.find(isSame) ?? { ...row, hasEnded: true };
  return "agent" in row ? (allAgents.value.find(isSame) ?? { ...row, hasEnded: true }) : row;
}

/** The row in its place, with what it lists as that is now. An unchanged row stays the same object, and is not redrawn. */
function updated(row: Row, current: Listed): Row {
  const { id, placedAs, isOutOfOrder } = row;
  const isUnchanged = subjectIn(current) === subjectIn(row) && "hasEnded" in current === "hasEnded" in row;
  return isUnchanged ? row : { ...current, id, placedAs, isOutOfOrder };
}

/** Returns the `shown` rows in their places, each as it is now, and after them the new ones of `listed`. */
function holdStill(shown: Row[], listed: Listed[]): Row[] {
  const unplaced = new Map(listed.map((each) => [idOf(each), each]));
  const rows: Row[] = [];
  for (const row of shown) {
    const current = unplaced.get(row.id) ?? unlistedStateOf(row);
    unplaced.delete(row.id);
    if (current) rows.push(updated(row, current));
  }
  if (unplaced.size === 0) return rows;
  const lastKept = listed.findLastIndex((each) => !unplaced.has(idOf(each)));
  const isEndOutOfOrder = rows.at(-1)?.isOutOfOrder;
  for (const [index, target] of listed.entries()) {
    if (unplaced.has(idOf(target))) rows.push({ ...rowOf(target), isOutOfOrder: isEndOutOfOrder || index < lastKept });
  }
  return rows;
}

effect(() => {
  const inSection = section.value === "history" ? closedMatches.value.filter(isInChosenProject) : listedOpen.value;
  const isLoaded = hasLoaded.value;
  const listed = isLoaded ? inSection : [];
  const [key, shown] = [listKey.value, list.peek()];
  // With nothing left to tap by mistake, the rows can go at once.
  const mayBeTapped = isPageInUse.value && listed.length > 0;
  // If the box with the cursor went away, the words meant for it would be shortcuts on another item.
  const isHeldStill = (mayBeTapped || hasFocusedReply.value) && key === shown.key && isLoaded && shown.isLoaded;
  const rows = isHeldStill ? untracked(() => holdStill(shown.rows, listed)) : listed.map(rowOf);
  list.value = { key, rows, isHeldStill, isLoaded };
});

/** Removes the rows that have been dealt with, and puts the others in order. */
export function sortRows(): void {
  sortCount.value++;
}

/** Gives a replaced item's place to its replacement, so that a reply which moves with it stays under the cursor. */
export function replaceRow(oldId: string, replacement: Target): void {
  const shown = list.peek();
  if (!shown.isHeldStill || !shown.rows.some(({ id }) => id === oldId)) return;
  const { id } = replacement.item;
  const rows = shown.rows
    .filter((row) => row.id !== id)
    .map((row) => (row.id === oldId ? { ...row, ...replacement, id } : row));
  list.value = { ...shown, rows };
}
