/** Receipts that follow a conversation's record, so that each says only what has really happened. */

import { type Conversation, STOP_MS } from "../../inbox/conversations/conversation.ts";
import type { Prompt } from "../../inbox/conversations/prompt.ts";
import { undoHintOf } from "../../inbox/interaction/actions.ts";
import { excerpt } from "../../inbox/text.ts";
import { messageStatusOf } from "../../inbox/view/agents.ts";
import { promptReceiptOf } from "../../inbox/view/prompts.ts";
import { hasTurnEnded, messageProgressOf, type Receipt } from "../../inbox/view/receipts.ts";
import { agentNameOf } from "../../inbox/view/waits.ts";
import type { Notice, TuiState } from "../state.ts";

export interface FollowedReceipt {
  /** The id of the prompt, message or conversation. A later receipt for it replaces this one. */
  id: string;
  /** Updated in place, so it changes on the screen for as long as it shows. */
  notice: Notice;
  read(): Receipt;
}

/** Brings the receipts up to date. One that has turned into a failure shows again, even if a key had cleared it. */
export function updateReceipts(tui: TuiState): void {
  // While the records cannot be read, nothing is known of what became of anything.
  if (tui.list.snapshot.conversationsFault !== undefined) return;
  tui.receipts = tui.receipts.filter(({ notice, read }) => {
    const { text, isSettled, isFailure } = read();
    if (isFailure && text !== notice.text) tui.notice = notice;
    notice.text = text;
    notice.style = isFailure ? "urgent" : isSettled ? "good" : "accent";
    return !isSettled;
  });
}

export function dropReceipt(tui: TuiState, id: string): void {
  tui.receipts = tui.receipts.filter((receipt) => receipt.id !== id);
}

function showReceipt(tui: TuiState, id: string, read: () => Receipt): void {
  dropReceipt(tui, id);
  tui.notice = { text: "Sent, and not yet confirmed.", style: "accent" };
  tui.receipts.push({ id, notice: tui.notice, read });
  updateReceipts(tui);
}

export function showAnswerReceipt(tui: TuiState, { id }: Conversation, prompt: Prompt): void {
  showReceipt(tui, prompt.id, () => {
    const receipt = promptReceiptOf(tui.list.conversation(id), prompt);
    const terms = receipt.isSettled ? undefined : tui.answers.undoTerms(prompt.id);
    return terms ? { ...receipt, text: `${receipt.text} · ${undoHintOf(terms)}` } : receipt;
  });
}

export function showMessageReceipt(tui: TuiState, conversation: Conversation, messageId: string, text: string): void {
  const subject = `"${excerpt(text, 30)}" to ${agentNameOf(conversation)}`;
  showReceipt(tui, messageId, () => {
    const message = tui.list.conversation(conversation.id)?.messages.find(({ id }) => id === messageId);
    if (!message)
      return { text: `${subject}: The agent has gone, and did not confirm it.`, isSettled: true, isFailure: true };
    const { isSettled, isFailure } = messageProgressOf(message);
    const text = `${subject}: ${messageStatusOf(message)}`;
    return { text, isSettled, isFailure: isFailure || message.status === "held" };
  });
}

export function showStopReceipt(tui: TuiState, conversation: Conversation): void {
  const [name, askedAt] = [agentNameOf(conversation), Date.now()];
  showReceipt(tui, conversation.id, () => {
    if (hasTurnEnded(conversation, tui.list.conversation(conversation.id)))
      return { text: `${name} has stopped.`, isSettled: true };
    if (Date.now() - askedAt < STOP_MS) return { text: `Stopping ${name}…`, isSettled: false };
    return { text: `${name} has not stopped. Go to it, and stop it there.`, isSettled: true, isFailure: true };
  });
}
