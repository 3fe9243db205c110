/** Which card the keys act on and which cards are unfolded: the shared `Selection`, as signals. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { isDecided } from "../../inbox/conversations/prompt.ts";
import { Selection } from "../../inbox/interaction/selection.ts";
import { dismissingIds } from "../conversations/listed.ts";
import { actions, answers } from "./actions.ts";
import { draftedIds } from "./drafts.ts";
import { isInChosenProject, matchesSearch, projectKey, query, section, sectionListing, sectionOf } from "./filter.ts";
import { list, type Row, sortRows } from "./rows.ts";
import { idOf, type Listed } from "./targets.ts";

/** Whether the row has not been dealt with, and so is one that the selection goes to. */
export function needsPerson(row: Row): boolean {
  if ("item" in row) return sectionOf(row.item, Date.now()) === section.peek() && !actions.isBusy(row.id);
  if ("closedPrompt" in row) return true;
  const prompt = "wait" in row ? row.wait.prompt : undefined;
  return !row.hasEnded && !dismissingIds.has(row.id) && !(prompt && (isDecided(prompt) || answers.isBusy(row.id)));
}

const selection = new Selection<Row>({
  idOf: ({ id }) => id,
  isWaiting: needsPerson,
  // No row is kept here, because `rows.ts` keeps rows in place while the person is using the page.
  keep: () => undefined,
});

export const selectedId = signal<string | undefined>(undefined);
export const selectedRow = computed(() => list.value.rows.find(({ id }) => id === selectedId.value));

/** True for a moment after the selection has moved by itself. Keys do nothing meanwhile. */
export const areKeysPaused = signal(false);

/** Tapping a card unfolds it and leaves the others as they are, since folding one above would move it. */
export const unfoldedIds = signal<ReadonlySet<string>>(new Set());

/** Asks a card to scroll into view, or to take the focus, once it is drawn. The card clears it. */
export interface CardRequest {
  id: string;
  scroll?: ScrollLogicalPosition;
  focus?: "head" | "reply";
}
export const cardRequest = signal<CardRequest | undefined>(undefined);

/** The card to open as soon as it has a row, which in History takes a request. */
let awaitedCard: CardRequest | undefined;

let pauseTimer: ReturnType<typeof setTimeout> | undefined;

/** Copies the selection's state into the signals. */
function publish(): void {
  const msLeft = selection.pauseLeft(Date.now());
  clearTimeout(pauseTimer);
  if (msLeft > 0) pauseTimer = setTimeout(publish, msLeft);
  batch(() => {
    selectedId.value = selection.selectedId;
    areKeysPaused.value = msLeft > 0;
  });
}

export function unfold(id: string): void {
  if (!unfoldedIds.peek().has(id)) unfoldedIds.value = new Set([...unfoldedIds.peek(), id]);
}

/** Folds the card and selects nothing. */
export function fold(id: string | undefined): void {
  unfoldedIds.value = new Set([...unfoldedIds.peek()].filter((each) => each !== id));
  selection.clear();
  publish();
}

/** Selects the card that the person has clicked in or tabbed to. Nothing moves. */
export function select(id: string): void {
  awaitedCard = undefined;
  selection.select(id);
  publish();
}

/** Unfolds the selected card alone, and moves the focus to it so that Tab and a screen reader go on from there. */
function goToSelected(): void {
  awaitedCard = undefined;
  publish();
  const id = selection.selectedId;
  if (id === undefined) return;
  unfoldedIds.value = new Set([id]);
  cardRequest.value = { id, scroll: "nearest", focus: "head" };
}

/** Selects the next card down or up, past those that have been dealt with. */
export function moveSelection(step: 1 | -1): void {
  const { rows, index } = selection;
  const ahead = step > 0 ? rows.slice(index + 1) : rows.slice(0, index < 0 ? undefined : index).reverse();
  const distance = ahead.findIndex((row) => needsPerson(row) || draftedIds.peek().has(row.id)) + 1;
  if (distance > 0) selection.move(step * distance);
  goToSelected();
}

/** Goes on to the next card that waits, after the person has dealt with this one from the keyboard. */
export function finishWith(id: string): void {
  if (id !== selection.selectedId) return;
  selection.finish(id, Date.now());
  if (id !== selection.selectedId) goToSelected();
}

/** Pauses the keys if the selection has only now gone where a press at `pressedAt` asked. */
export function pauseIfLate(pressedAt: number): void {
  selection.pauseIfLate(pressedAt, Date.now());
  publish();
}

/** Starts the pause, because the selected card now asks something else. */
export function pauseKeys(): void {
  selection.pause(Date.now());
  publish();
}

/** Whether a key may act on the selected card. `shownId` is that card's id if the person can see it. */
export function allowsKey(shownId: string | undefined): boolean {
  const isAllowed = selection.allowsKey(shownId, Date.now());
  publish();
  return isAllowed;
}

function openAwaitedCard(): void {
  if (!awaitedCard || !selection.select(awaitedCard.id)) return;
  unfold(awaitedCard.id);
  cardRequest.value = awaitedCard;
  awaitedCard = undefined;
  publish();
}

/** Selects and unfolds the target's card. If the list has none, it goes to the target's section and lifts what hides it. */
export function showRow(target: Listed, request: Omit<CardRequest, "id"> = { scroll: "nearest" }): void {
  const id = idOf(target);
  if (!list.peek().rows.some((row) => row.id === id)) {
    batch(() => {
      section.value = sectionListing(target, Date.now());
      if (!isInChosenProject(target)) projectKey.value = undefined;
      if (!matchesSearch(target)) query.value = "";
      sortRows();
    });
  }
  awaitedCard = { id, ...request };
  openAwaitedCard();
}

const isTurn = (row: Row | undefined): boolean => row !== undefined && "wait" in row && !row.wait.prompt;

let lastListKey: string | undefined;

function followList({ key, rows, isHeldStill }: typeof list.value): void {
  const before = selection.selectedId;
  if (key === (lastListKey ?? key)) selection.update(rows, Date.now());
  else {
    selection.reset(rows, before);
    if (selection.selectedId !== before || before === undefined) selection.clear();
  }
  lastListKey = key;
  const id = selection.selectedId;
  if (!isHeldStill) unfoldedIds.value = new Set([...unfoldedIds.value].filter((each) => each === id));
  // Opening a turn marks it as seen, so only the person does that.
  if (id !== undefined && id !== before && !isTurn(selection.selected)) unfold(id);
  publish();
  openAwaitedCard();
}

effect(() => {
  const shown = list.value;
  if (shown.isLoaded) untracked(() => followList(shown));
});
