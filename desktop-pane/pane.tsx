import type { EngineInterface, On, RenderElement, RenderInput } from "claude-code";
import { MARKDOWN } from "../commands/reply-format.ts";
import { add } from "../commands/verbs.ts";
import { listOf, redrawAfter } from "../hooks/interaction.ts";
import { type DrawContext, drawLine } from "../hooks/line.tsx";
import { callerAs, session } from "../hooks/session.ts";
import { InboxError } from "../src/inbox/error.ts";
import { CLICK_IGNORED } from "../src/inbox/interaction/pause.ts";
import type { ActionReceipt } from "../src/inbox/interaction/project-list.ts";
import { type Inbox, type Item, isOpen } from "../src/inbox/item.ts";
import { oneLine } from "../src/inbox/text.ts";
import { headingOf } from "../src/inbox/view/band.ts";
import { EMPTY_LIST } from "../src/inbox/view/help-text.ts";
import { digitsIn, rowOf, sameTitledIn } from "../src/inbox/view/item-row.ts";
import type { Press } from "../src/inbox/view/line.ts";
import { countsOf, windowAround } from "../src/inbox/view/list-contents.ts";
import { KEYS } from "../src/inbox/view/offers.ts";
import { clip, widthOf } from "../src/inbox/view/width.ts";
import { drawCard } from "./card.tsx";
import { type CardLayout, cardLayoutOf, rowsOf } from "./card-layout.ts";
import { drawField, IDLE_FOCUS_KEY, type PaneField } from "./field.tsx";
import { stackWithLowerFirst } from "./focus-order.tsx";
import { isRowSteady, noteLayout } from "./movement.ts";
import { PANE, pane } from "./open.ts";
import { runPress, showStatus } from "./run-press.ts";

/** Draws the pane that `/inbox` opens in Claude Code: a heading, the keys, a status line and the items. */

/** Rows that the heading, the legend, the status line and the count of the rest take. */
const CHROME_ROWS = 5;

/** An app scrolls by itself, and has room for everything. */
const APP_LAYOUT: CardLayout = { spareRows: 60, isDetailLast: false, areOptionsCut: false };

const ADD_KEY = "add-title";

/** A click on a row: on its box, which closes or reopens it, or on its title, which selects it. */
async function clickRow(
  $: EngineInterface,
  e: RenderInput<"Pane">,
  { action, item }: Press,
): Promise<ActionReceipt | undefined> {
  const list = listOf($);
  if (!item) return undefined;
  if (action && !isRowSteady(e.surface, item)) throw new InboxError("conflict", CLICK_IGNORED);
  if (action) return list.perform(item, action);
  // The card opens under the pointer, where the second half of a double click would land on it.
  if (item.id !== list.selection.selectedId && list.selection.select(item.id)) list.selection.pause(Date.now());
  return undefined;
}

async function startAdding($: EngineInterface): Promise<void> {
  pane.newTitle ??= "";
  showStatus($, undefined);
  await $.ui.focus({ requestId: PANE, key: ADD_KEY });
}

const addFieldOf = ($: EngineInterface, value: string): PaneField => ({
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
});

/** The keys that act on the list as a whole. */
function drawLegend($: EngineInterface, e: RenderInput<"Pane">, hasMoves: boolean): RenderElement {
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
  const offer = list.actions.undoOffer();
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

/** The status line's text. A receipt for an answer is cut to one line, so that it moves no row. */
function statusText($: EngineInterface, columns: number): string {
  if (!pane.status) return " ";
  const hint = listOf($).undoHintFor(pane.status);
  return hint ? clip(pane.status.text, Math.max(12, columns - widthOf(hint))) + hint : pane.status.text;
}

function drawList($: EngineInterface, e: RenderInput<"Pane">, inbox: Inbox): RenderElement {
  const elements = $.ui.resolve(e);
  const { Box, Text } = elements;
  const context: DrawContext = {
    elements,
    surface: e.surface,
    onPress: (press) => void runPress($, () => clickRow($, e, press)),
  };
  const isTerminal = e.surface === "terminal";
  if (isTerminal) pane.isScrolled = e.props.scroll.offset > 0;
  pane.isFocused = e.props.isFocused;
  const columns = e.props.bodyColumns;

  const list = listOf($);
  const { opening } = pane;
  pane.opening = undefined;
  if (opening) list.open(inbox, opening.itemId);
  else list.update(inbox);
  const { rows, selected } = list.selection;
  const layout =
    isTerminal && selected ? cardLayoutOf(selected, columns, e.props.scroll.bodyRows - CHROME_ROWS) : APP_LAYOUT;
  const shown = windowAround(rows, selected, Math.max(1, layout.spareRows));
  const status = statusText($, columns);
  const top = rowsOf([status], columns) + (pane.newTitle === undefined ? 0 : 1);
  noteLayout(e.surface, list.selection, { top, shown, opening });
  redrawAfter($, "pane", list.redrawInMs());

  const now = Date.now();
  const frame = { columns: columns - 2, now, digits: digitsIn(shown), sameTitled: sameTitledIn(rows) };
  const mark = list.selection.pauseLeft(now) > 0 ? "· " : "❯ ";

  function drawItem(item: Item): RenderElement {
    const isSelected = item === selected;
    const row = rowOf(item, { ...frame, hidesOptions: isOpen(item) });
    const isTitleCut = !row.some(({ text }) => text === oneLine(item.title));
    return (
      <Box flexDirection="column">
        {drawLine(context, [{ text: isSelected ? mark : "  ", tone: "accent" }, ...row])}
        {isSelected && drawCard($, elements, e.surface, item, { ...layout, isTitleCut })}
      </Box>
    );
  }

  const drawItems = (items: Item[]) => <Box flexDirection="column">{items.map(drawItem)}</Box>;
  const split = selected ? shown.indexOf(selected) : 0;

  return (
    <Box flexDirection="column">
      {drawLine(context, headingOf(countsOf(inbox.items, now), columns, session.elsewhere))}
      {drawLegend($, e, isTerminal || shown.length < rows.length)}
      <Text color={pane.status?.isRefusal ? "error" : "success"}>{status}</Text>
      {pane.newTitle !== undefined && drawField($, elements, addFieldOf($, pane.newTitle))}
      {isTerminal
        ? stackWithLowerFirst(elements, e.surface, drawItems(shown.slice(0, split)), drawItems(shown.slice(split)))
        : drawItems(shown)}
      {shown.length < rows.length && <Text dimColor>{`  +${rows.length - shown.length} more`}</Text>}
      {rows.length === 0 && <Text dimColor>{EMPTY_LIST.waiting} and above the prompt.</Text>}
    </Box>
  );
}

export function drawPane(on: On): void {
  on("ui.render", { component: "Pane", requestId: PANE }, ($, e) => {
    const { Text } = $.ui.resolve(e);
    if (session.fault) return <Text color="error">⚠ {session.fault}</Text>;
    return session.inbox ? drawList($, e, session.inbox) : <Text dimColor>Reading the inbox…</Text>;
  });

  // When the pane closes, the band shows the items again.
  on("ui.close", { id: PANE }, async ($, e, next) => {
    const result = await next(e);
    pane.newTitle = undefined;
    pane.isFocused = false;
    $.ui.invalidate("ui.render");
    return result;
  });
}
