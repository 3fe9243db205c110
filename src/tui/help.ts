import { SECOND, UNDO_MS } from "../inbox/limits.ts";
import { ITEM_LEGEND, type Legend, MOVING_LEGEND } from "../inbox/view/help-text.ts";
import { KEYS } from "../inbox/view/offers.ts";
import { AGENT_KEYS } from "../inbox/view/prompts.ts";
import { labelledLines, legendLines } from "./layout.ts";
import { isConversationRow } from "./row.ts";
import { openDialog, type TuiState } from "./state.ts";
import { AGENTS_TAB } from "./tabs.ts";

/** The full-screen inbox's help page. */

const MOVING: Legend = [
  ...MOVING_LEGEND.map(([keys, meaning]) => [keys, `${meaning}. Also arrows, PgUp, PgDn, Home, End`] as const),
  ["Space", "Scroll a long card. Backspace goes back"],
  ["Tab", "The next tab"],
  ["/", "Search. Esc clears it"],
];

const ON_ITEMS: Legend = [
  ...ITEM_LEGEND,
  ["Enter", "The same as r. Both take a secret unseen"],
  ["N", "Drop, and say why"],
  ["!", "Show the command, then run it"],
];

const ON_CONVERSATIONS: Legend = [
  ["Enter", "Open it on the whole screen. A finished turn is then seen"],
  [
    `${AGENT_KEYS.allow} ${AGENT_KEYS.allowAlways}`,
    `Allow. ${AGENT_KEYS.allowAlways} also adds the rule that is shown`,
  ],
  [`${AGENT_KEYS.deny} ${AGENT_KEYS.words}`, `Deny. ${AGENT_KEYS.words} says why, or answers a question in words`],
  ["a … h", "Pick an option. Where several may be picked, Enter sends them"],
  [KEYS.undo, `Undo an answer, within ${UNDO_MS / SECOND} s`],
  [AGENT_KEYS.message, "Send the agent a message"],
  [AGENT_KEYS.stop, "Stop its turn"],
  [AGENT_KEYS.go, "Go to its tmux pane, or resume it"],
  [AGENT_KEYS.dismiss, "Dismiss a finished or failed turn, or an agent that has gone"],
];

/** Opens the page that lists the keys for the selected kind of row. */
export function openHelp(tui: TuiState): void {
  const { tab, selected } = tui.list;
  const isOnConversation = selected ? isConversationRow(selected) : tab === AGENTS_TAB;
  const table: Legend = [...MOVING, ...(tab.help ?? (isOnConversation ? ON_CONVERSATIONS : ON_ITEMS)), ["q", "Quit"]];
  openDialog(tui, {
    isPage: true,
    panel: (columns) => ({
      body: table.flatMap(([keys, meaning]) => labelledLines([{ text: keys, tone: "accent" }], 9, meaning, columns)),
      foot: legendLines([{ key: "Esc", label: "Back" }], columns),
    }),
    take: () => openDialog(tui, undefined),
  });
}
