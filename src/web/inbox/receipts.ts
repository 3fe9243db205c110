import { PERSON } from "../../inbox/actor.ts";
import { type Item, isOpen } from "../../inbox/item.ts";
import type { Action } from "../../inbox/rules/action.ts";
import { readAnswer } from "../../inbox/rules/choice.ts";
import { excerpt, printable } from "../../inbox/text.ts";
import { answerOf, endingOf } from "../../inbox/view/facts.ts";
import type { Entry } from "./list.ts";
import { subjectOnPage } from "./names.ts";

/** What the page makes of an action that did not simply go through. */

export function forestalledBy(first: Entry): string {
  const words = answerOf(first.item) && `: “${excerpt(answerOf(first.item), 80)}”`;
  return `${subjectOnPage(first)} was already ${endingOf(first.item)}${words}. That stands; reopen it to change it.`;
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
