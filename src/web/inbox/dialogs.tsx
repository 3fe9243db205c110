/** The dialogs that choose how long to snooze an item, and that help the person ask for an explanation of it. */

import { explanationRequest } from "../../inbox/agents/outcome-text.ts";
import type { Target } from "../../inbox/interaction/actions.ts";
import { DAY, HOUR, MINUTE } from "../../inbox/limits.ts";
import { exactDurationOf } from "../../inbox/view/durations.ts";
import { Copyable } from "../parts/copy.tsx";
import { closeDialog, openDialog } from "../parts/dialog.tsx";
import { subjectOnPage } from "./names.ts";

const SNOOZE_LENGTHS_MS = [30 * MINUTE, 2 * HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY];

export function openSnoozeLengths(target: Target, onChoose: (forMs: number) => unknown): void {
  function choose(forMs: number): void {
    closeDialog();
    onChoose(forMs);
  }
  openDialog(
    `Snooze ${subjectOnPage(target)} for how long?`,
    <div class="lengths">
      {SNOOZE_LENGTHS_MS.map((forMs) => (
        <button key={forMs} type="button" onClick={() => choose(forMs)}>
          {exactDurationOf(forMs)}
        </button>
      ))}
    </div>,
  );
}

export function openExplanation(target: Target): void {
  openDialog(
    `Explain ${subjectOnPage(target)}`,
    <>
      <p>
        In the agent's conversation, type <code>/explain {target.item.n}</code> or paste this. It asks why, for the
        exact steps, and how you know it is done.
      </p>
      <Copyable text={explanationRequest(target.item)} what="the prompt" />
    </>,
  );
}
