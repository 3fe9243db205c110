import { checkLength, LIMITS } from "../inbox/limits.ts";
import { printable } from "../inbox/text.ts";
import { graphemesOf, widthOf } from "../inbox/view/width.ts";
import type { Key } from "./keyboard.ts";
import { tint } from "./paint.ts";

/** Text being typed, on either side of the cursor. */
export interface Field {
  before: string;
  after: string;
}

export const EMPTY: Field = { before: "", after: "" };

export const textOf = ({ before, after }: Field): string => before + after;

/** No character that people write is longer, and it spares segmenting all the text on every key. */
const REACH = 64;

const lastCharacter = (text: string): string => graphemesOf(text.slice(-REACH)).at(-1) ?? "";
const firstCharacter = (text: string): string => graphemesOf(text.slice(0, REACH))[0] ?? "";
const lastWord = (text: string): string => text.slice(text.trimEnd().search(/(?<!\S)\S*$/));
const firstWord = (text: string): string => /^\s*\S*/.exec(text)?.[0] ?? "";
const all = (text: string): string => text;

type Edit = (field: Field) => Field;
type Reach = (text: string) => string;

const erase =
  (reach: Reach): Edit =>
  ({ before, after }) => ({ before: before.slice(0, before.length - reach(before).length), after });
const eraseAhead =
  (reach: Reach): Edit =>
  ({ before, after }) => ({ before, after: after.slice(reach(after).length) });
const back =
  (reach: Reach): Edit =>
  (field) => ({ ...erase(reach)(field), after: reach(field.before) + field.after });
const ahead =
  (reach: Reach): Edit =>
  (field) => ({ ...eraseAhead(reach)(field), before: field.before + reach(field.after) });

/** As in a shell. */
const EDITS: [names: string[], Edit][] = [
  [["backspace"], erase(lastCharacter)],
  [["ctrl-w", "alt-backspace"], erase(lastWord)],
  [["ctrl-u"], erase(all)],
  [["delete", "ctrl-d"], eraseAhead(firstCharacter)],
  [["ctrl-k"], eraseAhead(all)],
  [["left", "ctrl-b"], back(lastCharacter)],
  [["alt-b", "alt-left", "ctrl-left"], back(lastWord)],
  [["home", "ctrl-a"], back(all)],
  [["right", "ctrl-f"], ahead(firstCharacter)],
  [["alt-f", "alt-right", "ctrl-right"], ahead(firstWord)],
  [["end", "ctrl-e"], ahead(all)],
  [["enter", "alt-return"], ({ before, after }) => ({ before: `${before}\n`, after })],
];

export function edited(field: Field, { name, text }: Key, limit: number = LIMITS.text): Field {
  if (text === undefined) return EDITS.find(([names]) => names.includes(name))?.[1](field) ?? field;
  checkLength("text", textOf(field) + text, limit, "Put it in a file and name the file.");
  return { ...field, before: field.before + text };
}

/** One line of text, cut wherever it reaches the edge, so that not even a space is lost. */
export function cut(line: string, columns: number): string[] {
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

/** One line of prose, broken between words. A word that is wider than the screen is cut. */
export function flow(line: string, columns: number): string[] {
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
    lines.push(...(current ? [current] : []), ...cut(fresh, columns));
    current = lines.pop() ?? "";
    room = columns - widthOf(current);
  }
  return [...lines, current];
}

/** Marks the cursor's place while the text is cut. It is one cell wide, and no printable text holds it. */
const MARK = "\0";

/** At most `rows` lines of the field, with the cursor among them. */
export function fieldLines(field: Field, columns: number, rows: number): string[] {
  const reach = rows * columns;
  const after = printable(field.after.slice(0, reach));
  const under = /^[\n\t]/.test(after) ? "" : firstCharacter(after);
  const marks = MARK.repeat(Math.max(1, widthOf(under)));
  // Skipping whole lines' worth keeps the rest from shifting as it grows.
  const skipped = Math.max(0, Math.floor(field.before.length / columns) - 2 * rows) * columns;
  const text = printable(field.before.slice(skipped)) + marks + after.slice(under.length);
  const lines = text.split("\n").flatMap((line) => cut(line, columns));
  const top = Math.max(0, lines.findIndex((line) => line.includes(MARK)) + 1 - rows);
  return lines
    .slice(top, top + rows)
    .map((line) => line.replace(marks, () => tint("cursor", under || " ")).replaceAll(MARK, ""));
}
