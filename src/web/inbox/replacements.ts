/** When an agent replaces its question, an unsent reply moves to the new one, and the cursor moves with it. */

import { effect, untracked } from "@preact/signals";
import type { Target } from "../../inbox/interaction/actions.ts";
import type { Item } from "../../inbox/item.ts";
import { draftedIds, drafts } from "./drafts.ts";
import { projects } from "./projects.ts";
import { replaceRow } from "./rows.ts";
import { showRow } from "./selection.ts";
import { wordsBoxIdOf } from "./words-box.tsx";

function followDraft(from: Item, to: Target): void {
  const isTyping = document.activeElement?.id === wordsBoxIdOf(from.id);
  // After the lists have been sorted into rows, and before the next keystroke.
  queueMicrotask(() => {
    replaceRow(from.id, to);
    if (isTyping) showRow(to, { scroll: "nearest", focus: "reply" });
  });
}

export function moveDraftsToReplacements(): void {
  effect(() => {
    if (draftedIds.value.size === 0) return;
    for (const { project, inbox } of projects.value ?? []) {
      for (const { from, to } of untracked(() => drafts.followReplacements(inbox?.items ?? []))) {
        followDraft(from, { project, item: to });
      }
    }
  });
}
