/** Shows how an item ended, or which section it moved to. */

import type { ComponentChildren } from "preact";
import { type Item, isOpen, isSnoozed } from "../../inbox/item.ts";
import { answerOf, deliveryOf, endingOf } from "../../inbox/view/facts.ts";
import { now } from "../clock.ts";
import { Icon } from "../parts/icon.tsx";
import { Facts } from "../parts/states.tsx";
import { pendingOutlookOf } from "./asker.ts";

/** What has become of an item: its answer, who gave it and whether the agent knows, or else where it has gone. */
export function outcomeFactsOf(item: Item, answer = answerOf(item)): ComponentChildren[] {
  if (isOpen(item)) return [isSnoozed(item, now.value) ? "moved to Snoozed" : "moved to Waiting"];
  const outlook = pendingOutlookOf(item);
  return [answer && <b key="answer">{answer}</b>, endingOf(item), outlook ? `the agent ${outlook}` : deliveryOf(item)];
}

/** Draws the outcome's facts after an icon. `isChoiceShown` leaves out the option that a button shows already. */
export function Outcome({ item, isChoiceShown }: { item: Item; isChoiceShown?: boolean }) {
  const answer = answerOf(isChoiceShown ? { ...item, choice: undefined } : item);
  const icons = { done: "done", dropped: "drop", open: isSnoozed(item, now.value) ? "snooze" : "reopen" } as const;
  return (
    <span class="outcome">
      <Icon name={icons[item.status]} />
      <Facts of={outcomeFactsOf(item, answer)} />
    </span>
  );
}
