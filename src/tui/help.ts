import { KEYS } from "../inbox/view/view.ts";
import { type Desk, openDialog } from "./desk.ts";
import { labelledLines, legendLines } from "./layout.ts";
import type { Legend } from "./tabs.ts";

const MOVING: Legend = [
  [`${KEYS.down} ${KEYS.up}`, "Down, up. Also arrows, PgUp, PgDn, Home, End"],
  ["Space", "Scroll a long item. Backspace goes back"],
  ["Tab", "The next tab"],
  ["/", "Search. Esc clears it"],
];

const ON_ITEMS: Legend = [
  ["a to h", "Pick an option"],
  ["x", "Done"],
  ["r Enter", "Reply, or give a secret unseen"],
  ["n N", "Drop, which is a no. N says why"],
  ["s S", "Snooze for an hour. S asks how long"],
  ["!", "Show the command, then run it"],
  ["y", "Copy the command or link"],
  ["w", "Copy a prompt that asks the agent to explain"],
  [KEYS.undo, "Undo. Agents hear of a key only after 3 s"],
  ["o", "Reopen a closed or snoozed item"],
  [KEYS.add, "Add an item of your own"],
];

export function openHelp(desk: Desk): void {
  const table: Legend = [...MOVING, ...(desk.list.tab.help ?? ON_ITEMS), ["q", "Quit"]];
  openDialog(desk, {
    isPage: true,
    panel: (columns) => ({
      body: table.flatMap(([keys, meaning]) => labelledLines([{ text: keys, tone: "accent" }], 9, meaning, columns)),
      foot: legendLines([{ key: "Esc", label: "Back" }], columns),
    }),
    take: () => openDialog(desk, undefined),
  });
}
