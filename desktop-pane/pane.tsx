import type { EngineInterface, On, RenderElement, RenderInput } from "claude-code";
import { MARKDOWN } from "../commands/dialect.ts";
import { add } from "../commands/verbs.ts";
import { type Canvas, drawLine } from "../hooks/line.tsx";
import { session } from "../hooks/session.ts";
import { type Inbox, type Item, isOpen } from "../src/inbox/item.ts";
import { oneLine } from "../src/inbox/text.ts";
import { digitsIn, headingOf, type Press, rowOf, twinsIn } from "../src/inbox/view/band.ts";
import { EMPTY_LIST } from "../src/inbox/view/guidance.ts";
import { KEYS } from "../src/inbox/view/offers.ts";
import { countsOf, listedIn, selectionIn, windowAround } from "../src/inbox/view/view.ts";
import { act, select } from "./act.ts";
import { drawCard, fitOf } from "./card.tsx";
import { drawField, type Field, RESTING_KEY, report } from "./field.tsx";
import { PANE, pane } from "./open.ts";

/** Rows that the heading, the legend, a message and the count of the rest take. */
const CHROME_ROWS = 5;
const APP_ROWS = 60;

async function onPress($: EngineInterface, { action, n }: Press): Promise<void> {
  if (action) await act($, action);
  else select($, n);
}

async function startAdding($: EngineInterface): Promise<void> {
  pane.isAdding = true;
  report($, undefined);
  await $.ui.focus({ requestId: PANE, key: ADDING.key });
}

const ADDING: Field = {
  key: "add-title",
  label: "Add",
  placeholder: "something of your own",
  async send(caller, title) {
    pane.selected = (await add(caller, { title }, MARKDOWN)).items?.[0]?.n;
    pane.isAdding = false;
  },
};

function drawList($: EngineInterface, e: RenderInput<"Pane">, inbox: Inbox): RenderElement {
  const elements = $.ui.resolve(e);
  const { Box, Button, Text } = elements;
  const canvas: Canvas = { elements, surface: e.surface, onPress: (pressed) => void onPress($, pressed) };
  const isTerminal = e.surface === "terminal";
  if (isTerminal) pane.isScrolled = e.props.scroll.offset > 0;
  const now = Date.now();
  const columns = e.props.bodyColumns;

  const items = listedIn(inbox, now);
  const selected = selectionIn(
    items,
    inbox.items.find((item) => item.n === pane.selected),
  );
  pane.selected = selected?.n;
  const { spare, isDetailLast } =
    isTerminal && selected
      ? fitOf(selected, columns, e.props.scroll.bodyRows - CHROME_ROWS)
      : { spare: APP_ROWS, isDetailLast: false };
  const shown = windowAround(items, selected, Math.max(1, spare));
  const frame = { columns: columns - 2, now, digits: digitsIn(shown), twins: twinsIn(items) };
  const open = items.filter(isOpen);
  const neighbour = (step: number): number | undefined => open[open.indexOf(selected as Item) + step]?.n;

  function drawItem(item: Item): RenderElement {
    const isSelected = item === selected;
    const row = rowOf(item, { ...frame, isBare: isOpen(item) });
    const isTitleCut = !row.some(({ text }) => text === oneLine(item.title));
    return (
      <Box flexDirection="column">
        {drawLine(canvas, [{ text: isSelected ? "❯ " : "  ", tone: "accent" }, ...row])}
        {isSelected && drawCard($, elements, e.surface, item, { isTitleCut, isDetailLast })}
      </Box>
    );
  }

  const key = (hotkey: string, label: string, take: () => unknown): RenderElement => (
    <Button
      key={label}
      label={label}
      hotkey={hotkey}
      dimColor
      {...(isTerminal && { plain: true })}
      onPress={() => void take()}
    />
  );
  const hasMoves = isTerminal || shown.length < items.length;

  return (
    <Box flexDirection="column">
      {drawLine(canvas, headingOf(countsOf(inbox.items, now), columns, session.elsewhere))}
      <Box flexDirection="row" flexWrap="wrap" columnGap={2} marginBottom={1}>
        {hasMoves && key(KEYS.down, "Down", () => select($, neighbour(1)))}
        {hasMoves && key(KEYS.up, "Up", () => select($, neighbour(-1)))}
        {key(KEYS.undo, "Undo", () => onPress($, { key: KEYS.undo, action: { type: "undo" } }))}
        {key(KEYS.add, RESTING_KEY, () => startAdding($))}
        {isTerminal && e.props.placement !== "full" && <Text dimColor>esc: Close</Text>}
      </Box>
      {pane.isAdding && drawField($, elements, ADDING)}
      {pane.status && <Text color={pane.status.isRefusal ? "error" : "success"}>{pane.status.text}</Text>}
      {shown.map(drawItem)}
      {shown.length < items.length && <Text dimColor>{`  +${items.length - shown.length} more`}</Text>}
      {items.length === 0 && <Text dimColor>{EMPTY_LIST.waiting} and above the prompt.</Text>}
    </Box>
  );
}

export function drawPane(on: On): void {
  on("ui.render", { component: "Pane", requestId: PANE }, ($, e) => {
    const { Text } = $.ui.resolve(e);
    if (session.fault) return <Text color="error">⚠ {session.fault}</Text>;
    return session.inbox ? drawList($, e, session.inbox) : <Text dimColor>Reading the inbox…</Text>;
  });

  // The band stands in for the pane again.
  on("ui.close", { id: PANE }, async ($, e, next) => {
    const result = await next(e);
    pane.isAdding = false;
    $.ui.invalidate("ui.render");
    return result;
  });
}
