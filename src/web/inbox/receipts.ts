import { PERSON } from "../../inbox/actor.ts";
import { type Item, isOpen } from "../../inbox/item.ts";
import type { Action } from "../../inbox/rules/action.ts";
import { readAnswer } from "../../inbox/rules/choice.ts";
import { excerpt, printable } from "../../inbox/text.ts";
import { answerOf, deliveryOf, durationOf, endingOf, projectName } from "../../inbox/view/view.ts";
import type { Entry } from "./list.ts";

/** What the page says of an action, in the full-screen inbox's words. */

export const subjectOf = ({ project, item }: Entry): string => `${projectName(project.path)} #${item.n}`;

export function receiptOf(action: Action, before: Entry, after: Item): string {
  const subject = subjectOf(before);
  if (action.type === "snooze") return `Snoozed ${subject} for ${durationOf(action.forMs)}`;
  if (action.type === "reopen") {
    const wasTold = deliveryOf(before.item) === "delivered";
    return `Reopened ${subject}${wasTold ? ". The agent had your answer, and will hear that it is withdrawn." : ""}`;
  }
  if (after.status === "dropped") return `Dropped ${subject}`;
  if (answerOf(after)) return `Answered ${subject}: ${excerpt(answerOf(after), 60)}`;
  return `Closed ${subject}${after.kind === "decision" ? " with no answer, which is not an approval" : ""}`;
}

export function forestalledBy(first: Entry): string {
  const words = answerOf(first.item) && `: “${excerpt(answerOf(first.item), 80)}”`;
  return `${subjectOf(first)} was already ${endingOf(first.item)}${words}. That stands; reopen it to change it.`;
}

/** Whether the item has become what the action would have made of it. */
export function showsEffectOf(action: Action, before: Item, after: Item): boolean {
  if (action.type === "snooze") return after.snoozedAt !== undefined && after.snoozedAt !== before.snoozedAt;
  if (action.type !== "close") return isOpen(after) && after.snoozedAt === undefined;
  if (after.status !== action.status || after.closedBy !== PERSON) return false;
  const words = printable(action.words ?? "").trim();
  const isTyped = words && action.status === "done" && action.choice === undefined;
  try {
    const { choice, note } = isTyped ? readAnswer(before, words) : { choice: action.choice, note: words || undefined };
    return after.choice === choice && after.note === note;
  } catch {
    return false;
  }
}
