import type { EngineInterface } from "claude-code";

export const PANE = "inbox";

/** The narrowest terminal in which the host docks a pane beside the transcript. */
export const DOCK_COLUMNS = 110;

interface PaneState {
  /** The number of the expanded item. */
  selected?: number;
  /** What has been typed into each field, by its key, so that a redraw or a look at another item loses nothing. */
  drafts: Map<string, string>;
  isAdding: boolean;
  /** The terminal has no room to dock the pane, and above the prompt it would get only a few rows. */
  isCramped?: boolean;
  /** The person has scrolled down in the terminal. */
  isScrolled?: boolean;
  /** The outcome of the last press, when it does not show in the list. */
  status?: { text: string; isRefusal: boolean };
}

export const pane: PaneState = { drafts: new Map(), isAdding: false };

export async function isPaneOpen($: EngineInterface): Promise<boolean> {
  return (await $.ui.panes()).some(({ id, isPlaced, isShown }) => id === PANE && isPlaced && isShown);
}

/** Opens the pane, at item `n` if given. False where nothing can draw one. */
export async function openPane($: EngineInterface, { focus, n }: { focus: boolean; n?: number }): Promise<boolean> {
  pane.selected = n ?? pane.selected;
  pane.status = undefined;
  // A pane that opened by itself leaves the keyboard, and Esc, to the prompt.
  const keyboard = focus ? ({ focus: true, closeOnEscape: true } as const) : {};
  const seat = focus && pane.isCramped ? ({ placement: "full" } as const) : {};
  const { isPlaced } = await $.ui.open({ id: PANE, title: "Inbox", rows: 18, columns: 72, ...keyboard, ...seat });
  $.ui.invalidate("ui.render");
  return isPlaced;
}
