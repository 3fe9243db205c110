import { InboxError } from "../error.ts";
import { KEY_IGNORED } from "./pause.ts";
import type { Selection } from "./selection.ts";
import type { UndoStack } from "./undo-stack.ts";

/** Decides whether a key may act on the selected row, for the surfaces that queue keys: the terminal inbox and pi's picker. */

/** The state of the screen when a key was pressed, which may be well before the key is handled. */
export interface KeyMoment {
  at: number;
  /** The row that the screen showed as selected. */
  shownId: string | undefined;
  wasPaused: boolean;
}

export function keyMomentOf<Row>(selection: Selection<Row>, shownId: string | undefined, at: number): KeyMoment {
  return { at, shownId, wasPaused: selection.pauseLeft(at) > 0 };
}

/**
 * Whether the key only opens a reply field. Such a key works during the pause, because refusing it would turn the words
 * that follow into shortcuts. Enter on an item with a draft does not count: held down, it would send the draft too.
 */
export const onlyOpensReply = (key: string, hasDraft: boolean): boolean =>
  key === "r" || (key === "return" && !hasDraft);

/** A key for the selected row. */
export interface RowKeyPress {
  key: string;
  moment: KeyMoment;
  /** See `onlyOpensReply`. */
  opensReply: boolean;
  /** The surface's own reason to ignore it, such as options that have not been on the screen. */
  refusal?: string;
}

/** Throws if the selected row is not the one that was shown, or had only just moved. The undo stack hears either way. */
export function requireKeyAllowed<Row>(
  selection: Selection<Row>,
  undoStack: UndoStack,
  { key, moment: { shownId, wasPaused }, opensReply, refusal }: RowKeyPress,
  now: number,
): void {
  const isSteady =
    (opensReply && shownId === selection.selectedId) || selection.allowsKey(wasPaused ? undefined : shownId, now);
  undoStack.recordKey(key, isSteady && !refusal, now);
  if (!isSteady) throw new InboxError("conflict", KEY_IGNORED);
  if (refusal) throw new InboxError("invalid", refusal);
}
