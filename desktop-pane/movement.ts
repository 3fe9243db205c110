import type { RenderSurface } from "claude-code";
import { createPointerGuard, type PointerGuard } from "../src/inbox/interaction/pause.ts";
import type { Selection } from "../src/inbox/interaction/selection.ts";
import { type Item, isOpen } from "../src/inbox/item.ts";
import { type HostRow, isWait } from "../src/inbox/view/host-rows.ts";
import type { Opening } from "./open.ts";

/**
 * Notices when the pane's rows move. The host does not say whether a button was clicked or its hotkey pressed, so a
 * card that shifts pauses both.
 */

interface Screen {
  rows: PointerGuard;
  /** The selected item's card, and its line, as last drawn. */
  card?: { id: string | undefined; line: number; isOpen: boolean };
}

/** One conversation may be on several screens at once, each with its own layout. */
const screens = new Map<RenderSurface, Screen>();

/** A row's box does the opposite once the item has closed, so it then counts as another target. */
const targetIdOf = (row: HostRow): string => (isWait(row) ? row.id : `${row.id} ${row.status}`);

/** Records a drawing in which `top` lines that can change stand above the `shown` rows. */
export function noteLayout(
  surface: RenderSurface,
  selection: Selection<HostRow>,
  { top, shown, opening }: { top: number; shown: HostRow[]; opening: Opening | undefined },
): void {
  const now = Date.now();
  const screen = (!opening && screens.get(surface)) || { rows: createPointerGuard() };
  const { selected, selectedId } = selection;
  const cardIndex = shown.findIndex(({ id }) => id === selectedId);
  const line = top + cardIndex;
  const card = { id: selectedId, line, isOpen: selected !== undefined && (isWait(selected) || isOpen(selected)) };
  const last = screen.card?.id === selectedId ? screen.card : undefined;
  // When the item closes, Reopen takes the place of its other buttons.
  const hasShifted = last !== undefined && (last.line !== line || (last.isOpen && !card.isOpen));
  if (hasShifted || (opening && opening.by !== "command")) selection.pause(now);
  // The rows below the card move whenever it is another item's.
  const positions = shown.map(
    (item, index) => [targetIdOf(item), `${top + index} ${index > cardIndex && selectedId}`] as const,
  );
  screen.rows.drawn(positions, now, opening?.by === "command");
  screens.set(surface, { ...screen, card });
}

/** Whether the row has been where it is for long enough that a click on it was aimed at it. */
export const isRowSteady = (surface: RenderSurface, item: Item): boolean =>
  screens.get(surface)?.rows.allows(targetIdOf(item), Date.now()) ?? false;
