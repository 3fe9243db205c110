/** Draws the pane's keys that act on the list as a whole, and the field that adds an item. */
import type { EngineInterface, RenderElement, RenderInput } from "claude-code";
import { MARKDOWN } from "../commands/reply-format.ts";
import { add } from "../commands/verbs.ts";
import { listOf } from "../hooks/interaction.ts";
import { callerAs, session } from "../hooks/session.ts";
import { KEYS } from "../src/inbox/view/offers.ts";
import { IDLE_FOCUS_KEY, type PaneField } from "./field.tsx";
import { PANE, pane } from "./open.ts";
import { runPress, showStatus } from "./run-press.ts";

const ADD_KEY = "add-title";

async function startAdding($: EngineInterface): Promise<void> {
  pane.newTitle ??= "";
  showStatus($, undefined);
  await $.ui.focus({ requestId: PANE, key: ADD_KEY });
}

export function addFieldOf($: EngineInterface, value: string): PaneField {
  return {
    key: ADD_KEY,
    label: "Add",
    placeholder: "something of your own",
    value,
    onInput(text) {
      pane.newTitle = text;
    },
    async send(title) {
      const caller = await callerAs($, "person");
      const { items: [item] = [] } = await add(caller, { title }, MARKDOWN);
      session.inbox = await caller.store.read(caller.project);
      pane.newTitle = undefined;
      listOf($).open(session.inbox, item?.id);
      return undefined;
    },
  };
}

export function drawLegend($: EngineInterface, e: RenderInput<"Pane">, hasMoves: boolean): RenderElement {
  const { Box, Button, Text } = $.ui.resolve(e);
  const list = listOf($);
  const isTerminal = e.surface === "terminal";
  const button = (hotkey: string, key: string, onPress: () => unknown, label = key): RenderElement => (
    <Button
      key={key}
      label={label}
      hotkey={hotkey}
      dimColor
      {...(isTerminal && { plain: true })}
      onPress={() => void onPress()}
    />
  );
  const move = (by: number) => runPress($, async () => void list.selection.move(by));
  const undo = () =>
    runPress($, () => {
      list.shortcuts(KEYS.undo, Date.now());
      return list.undo();
    });
  const offer = list.undoOffer();
  return (
    <Box flexDirection="row" flexWrap="wrap" columnGap={2}>
      {hasMoves && button(KEYS.down, "Down", () => move(1))}
      {hasMoves && button(KEYS.up, "Up", () => move(-1))}
      {button(KEYS.add, IDLE_FOCUS_KEY, () => startAdding($))}
      {button(KEYS.undo, "Undo", undo, offer?.verb === "withdraw" ? `Withdraw ${offer.item.n}` : "Undo")}
      {isTerminal && e.props.placement !== "full" && <Text dimColor>esc: Close</Text>}
    </Box>
  );
}

/** The most cells that each of a terminal's keys takes. */
export const LEGEND_WIDTHS = ["j: Down", "k: Up", "+: Add", "u: Withdraw 99", "esc: Close"].map(({ length }) => length);
