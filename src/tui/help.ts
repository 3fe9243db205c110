import { ITEM_LEGEND, type Legend, MOVING_LEGEND } from "../inbox/view/help-text.ts";
import { labelledLines, legendLines } from "./layout.ts";
import { openDialog, type TuiState } from "./state.ts";

/** The full-screen inbox's help page. */

const MOVING: Legend = [
  ...MOVING_LEGEND.map(([keys, meaning]) => [keys, `${meaning}. Also arrows, PgUp, PgDn, Home, End`] as const),
  ["Space", "Scroll a long item. Backspace goes back"],
  ["Tab", "The next tab"],
  ["/", "Search. Esc clears it"],
];

const ON_ITEMS: Legend = [
  ...ITEM_LEGEND,
  ["Enter", "The same as r. Both take a secret unseen"],
  ["N", "Drop, and say why"],
  ["!", "Show the command, then run it"],
];

/** Opens the page that lists the keys. */
export function openHelp(tui: TuiState): void {
  const table: Legend = [...MOVING, ...(tui.list.tab.help ?? ON_ITEMS), ["q", "Quit"]];
  openDialog(tui, {
    isPage: true,
    panel: (columns) => ({
      body: table.flatMap(([keys, meaning]) => labelledLines([{ text: keys, tone: "accent" }], 9, meaning, columns)),
      foot: legendLines([{ key: "Esc", label: "Back" }], columns),
    }),
    take: () => openDialog(tui, undefined),
  });
}
