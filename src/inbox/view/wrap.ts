import { graphemesOf, widthOf } from "./width.ts";

/** Wraps text to a terminal's width. */

/** Breaks one line wherever it reaches the edge, so that not even a space is lost. */
export function hardWrap(line: string, columns: number): string[] {
  const pieces: string[] = [];
  let [piece, room] = ["", columns];
  for (const character of graphemesOf(line.replaceAll("\t", "    "))) {
    const cells = widthOf(character);
    if (cells > room && piece) {
      pieces.push(piece);
      [piece, room] = ["", columns];
    }
    piece += character;
    room -= cells;
  }
  return [...pieces, piece];
}

/** Breaks one line of prose between words. A word that is wider than the screen is cut. */
export function wordWrap(line: string, columns: number): string[] {
  const lines: string[] = [];
  let [current, room] = ["", columns];
  for (const word of line
    .replaceAll("\t", "    ")
    .trimEnd()
    .match(/ *[^ ]+/g) ?? []) {
    const cells = widthOf(word);
    if (cells <= room) {
      current += word;
      room -= cells;
      continue;
    }
    const fresh = current ? word.replace(/^ +/, "") : word;
    lines.push(...(current ? [current] : []), ...hardWrap(fresh, columns));
    current = lines.pop() ?? "";
    room = columns - widthOf(current);
  }
  return [...lines, current];
}
