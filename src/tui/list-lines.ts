import { isOpen } from "../inbox/item.ts";
import { digitsIn, rowOf, sameTitledIn } from "../inbox/view/item-row.ts";
import { clipped, type Line } from "../inbox/view/line.ts";
import { clip, widthOf } from "../inbox/view/width.ts";
import type { List } from "./list.ts";
import { paint, styled } from "./paint.ts";
import { isCustomRow, type ListRow } from "./row.ts";

/** Draws the rows of the full-screen inbox's list. */

export const padded = (text: string, columns: number): string =>
  text + " ".repeat(Math.max(0, columns - widthOf(text)));

/** Each row's line as last drawn. Measuring text that is not ASCII is slow, and most rows do not change between keys. */
const drawn = new WeakMap<ListRow, { frame: string; line: Line }>();

/** The visible part of the list, a project's name before each row. */
export function listLines(list: List, columns: number, size: number, hidesOptions: boolean): string[] {
  const rows = list.visibleRows(size);
  const items = rows.flatMap(({ item }) => item ?? []);
  const digits = digitsIn(items);
  const sameTitled = sameTitledIn(items);
  const nameColumns = Math.min(Math.floor(columns / 6), Math.max(0, ...rows.map(({ name }) => widthOf(name))));
  const room = columns - nameColumns - 4;
  const now = Date.now();
  const shared = [room, nameColumns, digits, hidesOptions, Math.floor(now / 10_000)].join();

  function lineOf(row: ListRow): Line {
    const name = { text: `${padded(clip(row.name, nameColumns), nameColumns)} ` };
    if (isCustomRow(row)) return [name, ...row.line(room, now)];
    if (!row.item) return [name, ...clipped([{ text: "⚠ cannot be read", tone: "urgent" }], room)];
    // A closed item shows how long ago it closed, not how long ago it was asked.
    const item = isOpen(row.item) ? row.item : { ...row.item, createdAt: row.item.closedAt ?? row.item.createdAt };
    return [
      name,
      ...rowOf(item, { columns: room, now, digits, sameTitled, hidesOptions: hidesOptions && isOpen(item) }),
    ];
  }

  return rows.map((row) => {
    const frame = `${shared},${row.item && sameTitled.has(row.item)}`;
    const known = drawn.get(row);
    const line = known?.frame === frame ? known.line : lineOf(row);
    drawn.set(row, { frame, line });
    if (row !== list.selected) return `  ${paint(line)}`;
    if (list.selection.pauseLeft(now) > 0) return `${styled("accent", "·")} ${paint(line)}`;
    return styled("selected", padded(`❯ ${line.map(({ text }) => text).join("")}`, columns));
  });
}
