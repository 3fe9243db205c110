import type { EngineInterface } from "claude-code";
import { asPerson } from "../hooks/press.ts";
import type { Action } from "../src/inbox/rules/action.ts";
import { dispatch } from "../src/inbox/store.ts";
import { receiptOf, UNDO_HINT } from "../src/inbox/view/receipts.ts";
import { selectionAfterSnooze } from "../src/inbox/view/view.ts";
import { report } from "./field.tsx";
import { PANE, pane } from "./open.ts";

/** The host keeps its place in the pane, which after a long item is far from the next one. */
export function select($: EngineInterface, n: number | undefined, refusal?: string): void {
  pane.selected = n ?? pane.selected;
  report($, refusal);
  if (pane.isScrolled) void $.ui.scroll({ in: PANE, to: "start" }).catch(() => undefined);
}

/** Does what a key or a click asks for. The selection goes to an item that comes back, and stays behind one that sleeps. */
export async function act($: EngineInterface, action: Action): Promise<void> {
  let next: number | undefined;
  let receipt: string | undefined;
  const refusal = await asPerson($, async (caller) => {
    const {
      inbox,
      items: [item],
    } = await dispatch(caller, action);
    if (item && action.type !== "close")
      next = (action.type === "snooze" ? selectionAfterSnooze(inbox, item, Date.now()) : item).n;
    // A closed item keeps its row for a while. A snoozed one goes to the end, which may be out of sight.
    if (item && action.type === "snooze") receipt = `${receiptOf(item)} · ${UNDO_HINT}`;
  });
  select($, next, refusal);
  if (receipt) report($, receipt, false);
}
