/** Follows the answers that a surface has given to prompts, until their hosts have taken or refused them. */

import type { Conversation } from "../conversations/conversation.ts";
import { promptReceiptOf } from "../view/prompts.ts";
import type { Receipt } from "../view/receipts.ts";
import type { ShownPrompt } from "./prompt-answers.ts";

type TimedReceipt = Receipt & { at: number };

export class PromptReceipts {
  readonly #pending = new Map<string, ShownPrompt>();
  /** A receipt stays as it settled, whatever later becomes of its conversation. */
  readonly #receipts = new Map<string, TimedReceipt>();

  /** The ids of the conversations that have yet to take an answer. */
  get awaitedIds(): string[] {
    return [...this.#pending.values()].map(({ conversation }) => conversation.id);
  }

  of(promptId: string): TimedReceipt | undefined {
    return this.#receipts.get(promptId);
  }

  follow(shown: ShownPrompt): void {
    this.#pending.set(shown.prompt.id, shown);
  }

  /** Stops following an answer, and returns it. */
  unfollow(promptId: string): ShownPrompt | undefined {
    const shown = this.#pending.get(promptId);
    this.#pending.delete(promptId);
    return shown;
  }

  /** Takes the records as they are now. Returns the receipts of the answers that have just turned out not to be used. */
  update(conversations: readonly Conversation[], now: number): string[] {
    return [...this.#pending.values()].flatMap(({ conversation: { id }, prompt }) => {
      const receipt = promptReceiptOf(
        conversations.find((each) => each.id === id),
        prompt,
      );
      this.#receipts.set(prompt.id, { ...receipt, at: now });
      if (receipt.isSettled) this.#pending.delete(prompt.id);
      return receipt.isFailure ? [receipt.text] : [];
    });
  }
}
