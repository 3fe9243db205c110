import type { Theme } from "@earendil-works/pi-coding-agent";
import { writtenForNotice } from "../src/inbox/interaction/drafts.ts";
import type { ActionReceipt, ProjectList } from "../src/inbox/interaction/project-list.ts";
import { oneLine } from "../src/inbox/text.ts";
import { headingOf } from "../src/inbox/view/band.ts";
import { digitsIn, rowOf, sameTitledIn } from "../src/inbox/view/item-row.ts";
import type { Line, Span } from "../src/inbox/view/line.ts";
import { countsOf, windowAround } from "../src/inbox/view/list-contents.ts";
import { cardOf, hintsFor, legendOf, optionsOf, type PickerHint } from "./card.ts";
import type { PickerField } from "./fields.ts";
import { fitted, paint, wrapped } from "./paint.ts";
import type { Session } from "./session.ts";

/** Draws the picker. */

export interface PickerState {
  /** Which part is shown of a card that is too long for the screen. */
  page: number;
  /** Whether all of the selected item's options have been on the screen. Drawing sets it. */
  hasShownOptions: boolean;
  field?: PickerField;
  /** How the last key went. */
  notice?: ActionReceipt & { isRefusal: boolean };
}

const FIELD_HINTS: PickerHint[] = [
  ["enter", "Confirm"],
  ["esc", "Back"],
];

/** pi's footer and spinner, and our two rules and heading. */
const OTHER_ROWS = 10;
const MAX_ITEMS = 12;
const CARD_INDENT = 4;
const MIN_PAGE_ROWS = 4;

/** One page of the card in `room` lines, and whether it is the last. */
function pageOf(card: Line[], page: number, room: number): { lines: Line[]; isLast: boolean } {
  if (card.length <= room) return { lines: card, isLast: true };
  const size = Math.max(1, room - 1);
  const pages = Math.ceil(card.length / size);
  const at = page % pages;
  const more: Line = [
    { text: "space", tone: "accent" },
    { text: ` More (${at + 1}/${pages})`, tone: "quiet" },
  ];
  return { lines: [...card.slice(at * size, (at + 1) * size), more], isLast: at === pages - 1 };
}

/** One row an item, and under the selected one as much of its card as there is room for. */
function listLines({ selection }: ProjectList, state: PickerState, columns: number, room: number): Line[] {
  const { rows, selected } = selection;
  const mark = selection.pauseLeft(Date.now()) > 0 ? "· " : "→ ";
  const frame = { columns: columns - 2, now: Date.now(), digits: digitsIn(rows), sameTitled: sameTitledIn(rows) };
  const own = selected ? rowOf(selected, { ...frame, hidesOptions: true }) : [];
  const isTitleCut = !own.some(({ text }) => selected && text === oneLine(selected.title));
  const question = selected ? cardOf(selected, columns - CARD_INDENT, isTitleCut) : [];
  const options = selected ? optionsOf(selected, columns - CARD_INDENT) : [];
  const cardRoom = room - Math.min(rows.length, 2);
  // The options stay under every page, unless that would leave the question too little.
  const areOptionsPinned = cardRoom - options.length >= MIN_PAGE_ROWS;
  const page = areOptionsPinned
    ? pageOf(question, state.page, cardRoom - options.length)
    : pageOf([...question, ...options], state.page, cardRoom);
  const card = areOptionsPinned ? [...page.lines, ...options] : page.lines;
  state.hasShownOptions ||= areOptionsPinned || page.isLast;
  const fit = Math.min(MAX_ITEMS, room - card.length);
  const shown = windowAround(rows, selected, Math.max(1, rows.length > fit ? fit - 1 : fit));
  const lines = shown.flatMap((item): Line[] =>
    item === selected
      ? [[{ text: mark, tone: "accent" }, ...own], ...card.map((line) => [{ text: " ".repeat(CARD_INDENT) }, ...line])]
      : [[{ text: "  " }, ...rowOf(item, frame)]],
  );
  const hidden = rows.length - shown.length;
  return hidden > 0 ? [...lines, [{ text: `    +${hidden} more`, tone: "quiet" }]] : lines;
}

export function renderPicker(
  { inbox, fault, elsewhere }: Session,
  list: ProjectList,
  state: PickerState,
  theme: Theme,
  { width, height }: { width: number; height: number },
): string[] {
  const columns = width - 2;
  const painted = (lines: Line[]): string[] => lines.map((line) => paint(theme, line));
  const prose = (span: Span | undefined): string[] => (span?.text ? wrapped(paint(theme, [span]), columns) : []);
  const { rows, selected } = list.selection;
  const { field, notice } = state;
  const writtenFor = selected && list.drafts.get(selected.id)?.writtenFor;
  const foot = [
    ...prose(
      selected && writtenFor && !notice ? { text: writtenForNotice(selected, writtenFor), tone: "urgent" } : undefined,
    ),
    ...(field ? [...prose({ text: field.label }), ...field.render(columns)] : []),
    ...prose(notice && { text: notice.text + list.undoHintFor(notice), tone: notice.isRefusal ? "urgent" : "quiet" }),
    ...painted(
      legendOf(field ? FIELD_HINTS : hintsFor(fault ? undefined : selected, list.actions.undoOffer()), columns),
    ),
  ];
  const body = fault
    ? prose({ text: `⚠ ${fault}`, tone: "urgent" })
    : painted([
        headingOf(countsOf(inbox?.items ?? [], Date.now()), columns, rows.length > 0 ? elsewhere : undefined),
        ...listLines(list, state, columns, height - OTHER_ROWS - foot.length),
      ]);
  const rule = theme.fg("border", "─".repeat(width));
  return fitted([rule, ...[...body, "", ...foot].map((line) => ` ${line}`), rule], width);
}
