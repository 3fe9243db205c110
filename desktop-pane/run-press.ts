import type { EngineInterface } from "claude-code";
import { listOf } from "../hooks/interaction.ts";
import { refresh } from "../hooks/refresh.ts";
import { ignoreError } from "../src/inbox/debug.ts";
import { InboxError, messageOf } from "../src/inbox/error.ts";
import { PRESS_IGNORED } from "../src/inbox/interaction/pause.ts";
import type { ActionReceipt } from "../src/inbox/interaction/project-list.ts";
import { PANE, pane } from "./open.ts";

/** Runs a key press or a click in the pane, and shows its result in the status line. */

/** Puts a receipt or a refusal in the pane's status line, or clears it, and redraws. */
export function showStatus($: EngineInterface, receipt: ActionReceipt | undefined, isRefusal = false): void {
  pane.status = receipt && { ...receipt, isRefusal };
  $.ui.invalidate("ui.render");
}

/** Throws unless the row is the selected one, and has been for a moment. The undo stack hears either way. */
export function requirePressAllowed($: EngineInterface, rowId: string, key: string): void {
  const { selection, actions } = listOf($);
  const isAllowed = selection.allowsKey(rowId, Date.now());
  actions.undoStack.recordKey(key, isAllowed, Date.now());
  if (!isAllowed) throw new InboxError("conflict", PRESS_IGNORED);
}

/** Does what a key or a click in the pane asks for, and shows how it went. Resolves with whether it worked. */
export async function runPress($: EngineInterface, work: () => Promise<ActionReceipt | undefined>): Promise<boolean> {
  const { selection } = listOf($);
  const before = selection.selectedId;
  try {
    showStatus($, await work());
  } catch (error) {
    showStatus($, { text: messageOf(error) }, true);
    return false;
  } finally {
    void refresh($);
  }
  // The host keeps its scroll position, which after a long item is far from the next one.
  if (pane.isScrolled && selection.selectedId !== before) {
    void $.ui.scroll({ in: PANE, to: "start" }).catch(ignoreError("scroll the pane"));
  }
  return true;
}
