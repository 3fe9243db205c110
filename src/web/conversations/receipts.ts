/** Toasts that follow what becomes of an answer, a message or a stop after it has been stored. */

import { effect, untracked } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Receipt } from "../../inbox/view/receipts.ts";
import { isOtherToastShown, showToast } from "../parts/toast.tsx";

/** Stops each receipt, by the id of what it is about. */
const followed = new Map<string, () => void>();

export function stopFollowing(id: string): void {
  followed.get(id)?.();
  followed.delete(id);
}

/**
 * Shows the receipt, and again whenever the signals that `receiptOf` reads change its text. Only a failure takes the
 * place of a later toast, whose Undo may still be wanted.
 */
export function followReceipt(id: string, receiptOf: () => Receipt | undefined, button?: ComponentChildren): void {
  stopFollowing(id);
  let lastText: string | undefined;
  const stop = effect(function (this: { dispose(): void }) {
    const receipt = receiptOf();
    if (!receipt) return;
    const { text, isSettled, isFailure } = receipt;
    untracked(() => {
      const isDue = lastText === undefined || isFailure || !isOtherToastShown(lastText);
      if (text !== lastText && isDue) showToast({ text, isFault: isFailure, button: isFailure ? undefined : button });
    });
    lastText = text;
    if (isSettled) this.dispose();
  });
  followed.set(id, stop);
}
