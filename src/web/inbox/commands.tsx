/** What the person can do to an item, and what the page says afterwards. */

import type { ItemAction, Target } from "../../inbox/interaction/actions.ts";
import { type Item, isOpen } from "../../inbox/item.ts";
import type { Offer } from "../../inbox/view/offers.ts";
import { receiptOf, reopeningReceiptOf } from "../../inbox/view/receipts.ts";
import { isFailure } from "../backend.ts";
import { copy } from "../parts/copy.tsx";
import { hideToast, showErrorToast, showToast } from "../parts/toast.tsx";
import { actions, undoOfferFor } from "./actions.ts";
import { delayNoticeOf } from "./asker.ts";
import { openExplanation, openSnoozeLengths } from "./dialogs.tsx";
import { drafts } from "./drafts.ts";
import { explainRefusal, stopWatching, watchForEffect } from "./failures.ts";
import { subjectOnPage } from "./names.ts";
import { cardRequest, pauseIfLate, select, showRow, unfold } from "./selection.ts";
import { UndoButton } from "./undo-button.tsx";

/** Whether options show their letters. It is the rule for `kbd` in base.css. */
export const areLettersShown = (): boolean => matchMedia("(hover: hover) and (min-width: 860px)").matches;

/** `before` is the item as it was before the action, and `item` as it is after. */
function showReceipt(before: Target, action: ItemAction, item: Item): void {
  const after = { project: before.project, item };
  const subject = subjectOnPage(after);
  if (action.type === "reopen") {
    showToast({ text: reopeningReceiptOf(before.item, subject) });
    return;
  }
  showToast({
    text: [receiptOf(item, subject), !isOpen(item) && delayNoticeOf(item)].filter(Boolean).join(" · "),
    offers: action.type === "snooze" ? { Change: () => askSnoozeLength(after) } : undefined,
    button: <UndoButton terms={() => actions.undoOffer(item.id)} onClick={() => undo(item.id)} />,
  });
}

/** Says that the server did not reply, and shows the receipt after all if the lists prove that the action was stored. */
function reportUnconfirmed(target: Target, action: ItemAction, sentAt: number): void {
  const text = `The server did not confirm ${subjectOnPage(target)}.`;
  // Words may be edited meanwhile, so they are sent again from their own box.
  if (action.type === "close" && action.words) showErrorToast(`${text} Your reply is kept, to send again.`);
  else showToast({ text, isFault: true, offers: { "Try again": () => perform(target, action) } });
  watchForEffect(target, action, (item) => {
    if (action.type !== "reopen") actions.record({ project: target.project, item }, action, sentAt);
    showReceipt(target, action, item);
  });
}

/** Sends the action and says how it went. Resolves with whether it was stored. */
async function perform(target: Target, action: ItemAction): Promise<boolean> {
  if (actions.isBusy(target.item.id)) return false;
  if (stopWatching(target)) hideToast();
  const sentAt = Date.now();
  try {
    showReceipt(target, action, await actions.perform(target, action));
    return true;
  } catch (error) {
    if (isFailure(error, "unreachable")) reportUnconfirmed(target, action, sentAt);
    else showErrorToast(action.type === "reopen" ? error : await explainRefusal(target, error));
    return false;
  }
}

let pendingUndoCount = 0;

/** Whether an undo is about to move the selection. A key pressed now is meant for the item that will come back. */
export const isUndoing = (): boolean => pendingUndoCount > 0;

/** Runs an undo, which ends by selecting the card that has come back, and says so if it fails. */
export async function runUndo(takeBack: () => Promise<void>): Promise<void> {
  const pressedAt = Date.now();
  pendingUndoCount++;
  try {
    await takeBack();
    pauseIfLate(pressedAt);
  } catch (error) {
    if (!isFailure(error, "unreachable")) return showErrorToast(error);
    const text = "The server did not confirm the undo, so the agent may get your answer.";
    showToast({ text, isFault: true, offers: { "Try again": () => runUndo(takeBack) } });
  } finally {
    pendingUndoCount--;
  }
}

/** Takes back the latest thing done to an item on this page, or with `id` the one done to that item. */
export const undo = (id?: string): Promise<void> =>
  runUndo(async () => {
    const { before, ...reopened } = await actions.undo(id);
    showToast({ text: reopeningReceiptOf(before, subjectOnPage(reopened)) });
    showRow(reopened, { scroll: "nearest", focus: "head" });
  });

export function askSnoozeLength(target: Target): void {
  openSnoozeLengths(target, (forMs) => perform(target, { type: "snooze", numbers: [target.item.n], forMs }));
}

/** Sends the item's draft as its answer. Resolves with whether it was stored. */
export async function sendReply(target: Target): Promise<boolean> {
  const words = drafts.textOf(target.item.id);
  if (!words.trim()) return false;
  const isVerbatim = !areLettersShown();
  return perform(target, { type: "close", numbers: [target.item.n], status: "done", words, isVerbatim });
}

export function focusReply(id: string): void {
  select(id);
  unfold(id);
  cardRequest.value = { id, scroll: "nearest", focus: "reply" };
}

/** Does what the offer's button or key stands for. Whatever has been typed goes along with an option, a Done or a Drop. */
export function runOffer(target: Target, { verb, action, text, what }: Offer): void {
  const { id } = target.item;
  if (verb === "reopen" && undoOfferFor(target)) void undo(id);
  else if (action?.type === "close") void perform(target, { ...action, words: drafts.get(id)?.text });
  else if (action?.type === "snooze" || action?.type === "reopen") void perform(target, action);
  else if (verb === "reply") focusReply(id);
  else if (verb === "explain") openExplanation(target);
  else if (text !== undefined) void copy(text, what);
}
