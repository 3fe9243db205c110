/** Draws the text of a wait's card, in pages where it is long, and keeps track of what each screen has shown. */
import type { EngineInterface, RenderElement, RenderSurface } from "claude-code";
import { listOf } from "../hooks/interaction.ts";
import { type DrawContext, drawSpans } from "../hooks/line.tsx";
import { type Page, Pager, pageLabelOf } from "../src/inbox/interaction/pager.ts";
import { type CardPart, cardLinesOf } from "../src/inbox/view/wait-card.ts";
import { openPane, pane } from "./open.ts";
import { showStatus } from "./run-press.ts";

/** The host takes no space as a hotkey. */
export const PAGE_KEYS = { back: ",", next: ".", enlarge: "z" };

/** The host draws 100,000 characters in all, so an app gets a longer text in pages of at most this many. */
const APP_PAGE = /[\s\S]{1,30000}(?:\n|$)|[\s\S]{1,30000}/gu;

/** As source, the host's `Code` keeps every character. Its diff format and its `Markdown` each leave some out. */
const LANGUAGES = { command: "sh", diff: "diff", markdown: "markdown", text: "text" };

/** One conversation may be on several screens at once, and each has to show all of a prompt by itself. */
const pagers = new Map<RenderSurface, Pager>();

export function pagerOf(surface: RenderSurface): Pager {
  const pager = pagers.get(surface) ?? new Pager();
  pagers.set(surface, pager);
  return pager;
}

/** The text of a card, and what drawing it has settled. */
interface Body {
  page: Page;
  unit: "Lines" | "Page";
  /** How many of a terminal's rows the card takes. */
  rows: number;
  /** The options whose buttons are in the text. */
  drawnOptions: (number | undefined)[];
  draw(optionButton: (index: number, label: string) => RenderElement | undefined): RenderElement[];
}

/** The mod breaks the lines and turns the pages itself, because the host does not say what it has shown. */
export function terminalBody(
  context: DrawContext,
  id: string,
  parts: CardPart[],
  columns: number,
  rooms: { whole: number; paged: number },
): Body {
  const lines = cardLinesOf(parts, columns);
  const page = pagerOf("terminal").page(
    id,
    lines.length,
    columns,
    lines.length > rooms.whole ? rooms.paged : rooms.whole,
  );
  const shown = lines.slice(page.start, page.end);
  return {
    page,
    unit: "Lines",
    rows: lines.length,
    drawnOptions: shown.map(({ option }) => option),
    draw: (optionButton) =>
      shown.map(
        ({ line, option }) =>
          (option !== undefined && optionButton(option, line[1]?.text ?? "")) || drawSpans(context.elements, line),
      ),
  };
}

export function appBody({ elements, surface }: DrawContext, id: string, parts: CardPart[]): Body {
  const { Box, Code, Text } = elements;
  const long = parts.find(({ format }) => format);
  const pages = long?.text.match(APP_PAGE) ?? [""];
  const page = pagerOf(surface).page(id, pages.length, 0, 1);
  const drawPart = (part: CardPart): RenderElement =>
    part.format ? (
      <Code source={(part === long ? pages[page.start] : part.text) || " "} language={LANGUAGES[part.format]} />
    ) : (
      drawSpans(elements, [part])
    );
  return {
    page,
    unit: "Page",
    rows: 0,
    drawnOptions: parts.map(({ option }) => option?.index),
    draw: (optionButton) =>
      parts.map((part) =>
        part.option ? (
          <Box flexDirection="row" columnGap={1} alignItems="center">
            {optionButton(part.option.index, "Choose")}
            <Text>{part.text}</Text>
          </Box>
        ) : (
          drawPart(part)
        ),
      ),
  };
}

/** The keys that turn the pages, and the one that gives the pane the whole window. */
export function drawPageKeys(
  $: EngineInterface,
  { elements, surface }: DrawContext,
  { page, unit }: Body,
  canEnlarge: boolean,
): RenderElement {
  const { Box, Button, Text } = elements;
  const { end, total } = page;
  const enlarge = () => void openPane($, { by: "click", rowId: listOf($).selection.selectedId, isFull: true });
  const hasRoom = end > page.start;
  const button = (label: string, hotkey: string, by: 1 | -1): RenderElement => (
    <Button
      key={`page-${label}`}
      label={label}
      hotkey={hotkey}
      {...(surface === "terminal" && { plain: true })}
      onPress={() => {
        pagerOf(surface).turn(by);
        showStatus($, pane.status?.isRefusal ? undefined : pane.status);
      }}
    />
  );
  return (
    <Box flexDirection="row" columnGap={2}>
      {button("More", PAGE_KEYS.next, 1)}
      {button("Back", PAGE_KEYS.back, -1)}
      {canEnlarge && <Button key="enlarge" label="Enlarge" hotkey={PAGE_KEYS.enlarge} plain onPress={enlarge} />}
      <Text dimColor wrap="truncate-end">
        {unit === "Page" ? `Page ${end} of ${total}` : hasRoom ? pageLabelOf(page) : "No room to show it"}
      </Text>
    </Box>
  );
}
