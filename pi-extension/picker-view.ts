import type { Theme } from "@earendil-works/pi-coding-agent";
import { type Item, isOpen } from "../src/inbox/item.ts";
import { oneLine } from "../src/inbox/text.ts";
import { digitsIn, headingOf, type Line, rowOf, type Span, twinsIn } from "../src/inbox/view/band.ts";
import { countsOf, windowAround } from "../src/inbox/view/view.ts";
import { cardOf, type Hint, hintsFor, legendOf, optionsOf } from "./card.ts";
import type { Field } from "./fields.ts";
import { fitted, paint, wrapped } from "./paint.ts";
import type { Session } from "./session.ts";

export interface Picking {
  selected?: Item;
  /** Which part is shown of a card that is too long for the screen. */
  page: number;
  field?: Field;
  notice?: Span;
}

const FIELD_HINTS: Hint[] = [
  ["enter", "Confirm"],
  ["esc", "Back"],
];

/** pi's footer and spinner, and our two rules and heading. */
const OTHER_ROWS = 10;
const MOST_ITEMS = 12;
const CARD_INDENT = 4;
const LEAST_PAGE = 4;

function pageOf(card: Line[], page: number, room: number): Line[] {
  if (card.length <= room) return card;
  const size = Math.max(1, room - 1);
  const pages = Math.ceil(card.length / size);
  const at = page % pages;
  const more: Line = [
    { text: "space", tone: "accent" },
    { text: ` More (${at + 1}/${pages})`, tone: "quiet" },
  ];
  return [...card.slice(at * size, (at + 1) * size), more];
}

/** One row an item, and under the selected one as much of its card as there is room for. */
function listOf(rows: Item[], selected: Item | undefined, page: number, columns: number, room: number): Line[] {
  const frame = { columns: columns - 2, now: Date.now(), digits: digitsIn(rows), twins: twinsIn(rows) };
  const own = selected ? rowOf(selected, { ...frame, isBare: true }) : [];
  const isTitleCut = !own.some(({ text }) => selected && text === oneLine(selected.title));
  const question = selected ? cardOf(selected, columns - CARD_INDENT, isTitleCut) : [];
  const options = selected ? optionsOf(selected, columns - CARD_INDENT) : [];
  const cardRoom = room - Math.min(rows.length, 2);
  // The options stay under every page, unless that would leave the question too little.
  const card =
    cardRoom - options.length >= LEAST_PAGE
      ? [...pageOf(question, page, cardRoom - options.length), ...options]
      : pageOf([...question, ...options], page, cardRoom);
  const fit = Math.min(MOST_ITEMS, room - card.length);
  const shown = windowAround(rows, selected, Math.max(1, rows.length > fit ? fit - 1 : fit));
  const lines = shown.flatMap((item): Line[] =>
    item === selected
      ? [[{ text: "→ ", tone: "accent" }, ...own], ...card.map((line) => [{ text: " ".repeat(CARD_INDENT) }, ...line])]
      : [[{ text: "  " }, ...rowOf(item, frame)]],
  );
  const hidden = rows.length - shown.length;
  return hidden > 0 ? [...lines, [{ text: `    +${hidden} more`, tone: "quiet" }]] : lines;
}

export function renderPicker(
  { inbox, fault, elsewhere }: Session,
  { selected: chosen, page, field, notice }: Picking,
  rows: Item[],
  theme: Theme,
  { width, height }: { width: number; height: number },
): string[] {
  const columns = width - 2;
  const painted = (lines: Line[]): string[] => lines.map((line) => paint(theme, line));
  const prose = (span: Span | undefined): string[] => (span?.text ? wrapped(paint(theme, [span]), columns) : []);
  const selected = rows.find((item) => item.id === chosen?.id && isOpen(item));
  const foot = [
    ...(field ? [...prose({ text: field.label }), ...field.render(columns)] : []),
    ...prose(notice),
    ...painted(legendOf(field ? FIELD_HINTS : hintsFor(selected), columns)),
  ];
  const body = fault
    ? prose({ text: `⚠ ${fault}`, tone: "urgent" })
    : painted([
        headingOf(countsOf(inbox?.items ?? [], Date.now()), columns, rows.length > 0 ? elsewhere : undefined),
        ...listOf(rows, selected, page, columns, height - OTHER_ROWS - foot.length),
      ]);
  const rule = theme.fg("border", "─".repeat(width));
  return fitted([rule, ...[...body, "", ...foot].map((line) => ` ${line}`), rule], width);
}
