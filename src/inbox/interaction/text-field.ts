import { InboxError } from "../error.ts";
import { checkLength, LIMITS } from "../limits.ts";
import { printable } from "../text.ts";
import { graphemesOf, widthOf } from "../view/width.ts";
import { hardWrap } from "../view/wrap.ts";

/** A text field for terminals. It keeps a paste exactly, with its tabs, line breaks and indentation. */

export interface Key {
  /** The character for a key that types one; otherwise a name such as `up`, `return`, `ctrl-u` or `paste`. */
  name: string;
  /** What it types. */
  text?: string;
}

export const pasteKeyOf = (text: string): Key => ({ name: "paste", text: text.replace(/\r\n?/g, "\n") });

/** Text being typed, on either side of the cursor. */
export interface TextField {
  before: string;
  after: string;
}

/** A field that holds `text`, with the cursor at its end. */
export const fieldWith = (text: string): TextField => ({ before: text, after: "" });

export const textOf = ({ before, after }: TextField): string => before + after;

const NO_IMAGES = "Nothing was pasted. Only text can go here: for an image, give the path of its file.";

/** No character that people write is longer, and it spares segmenting all the text on every key. */
const LONGEST_CHARACTER = 64;

const lastCharacter = (text: string): string => graphemesOf(text.slice(-LONGEST_CHARACTER)).at(-1) ?? "";
const firstCharacter = (text: string): string => graphemesOf(text.slice(0, LONGEST_CHARACTER))[0] ?? "";
const lastWord = (text: string): string => text.slice(text.trimEnd().search(/(?<!\S)\S*$/));
const firstWord = (text: string): string => /^\s*\S*/.exec(text)?.[0] ?? "";
const all = (text: string): string => text;

type Edit = (field: TextField) => TextField;
/** The part of the text next to the cursor that an edit covers. */
type Extent = (text: string) => string;

const erase =
  (extent: Extent): Edit =>
  ({ before, after }) => ({ before: before.slice(0, before.length - extent(before).length), after });
const eraseAhead =
  (extent: Extent): Edit =>
  ({ before, after }) => ({ before, after: after.slice(extent(after).length) });
const back =
  (extent: Extent): Edit =>
  (field) => ({ ...erase(extent)(field), after: extent(field.before) + field.after });
const ahead =
  (extent: Extent): Edit =>
  (field) => ({ ...eraseAhead(extent)(field), before: field.before + extent(field.after) });

/** The editing keys, which are a shell's. `enter` is Ctrl-J; the Enter key is `return`. */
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
  [["enter", "alt-return", "shift-return"], ({ before, after }) => ({ before: `${before}\n`, after })],
];

/** The field after a key. Throws for a paste that is too long, or that holds no text. */
export function edited(field: TextField, { name, text }: Key, limit: number = LIMITS.text): TextField {
  // With an image on the clipboard a terminal pastes nothing. Ctrl-V is how agents' own prompts take one.
  if (text === "" || name === "ctrl-v") throw new InboxError("invalid", NO_IMAGES);
  if (text === undefined) return EDITS.find(([names]) => names.includes(name))?.[1](field) ?? field;
  checkLength("text", textOf(field) + text, limit, "Put it in a file and name the file.");
  return { ...field, before: field.before + text };
}

/** Marks the cursor's place while the text is cut. It is one cell wide, and no printable text holds it. */
const MARK = "\0";

/** At most `rows` lines of the field, with the cursor among them. */
export function fieldLines(
  field: TextField,
  columns: number,
  rows: number,
  paintCursor: (character: string) => string,
): string[] {
  const reach = rows * columns;
  const after = printable(field.after.slice(0, reach));
  const under = /^[\n\t]/.test(after) ? "" : firstCharacter(after);
  const marks = MARK.repeat(Math.max(1, widthOf(under)));
  // Skipping whole lines' worth keeps the rest from shifting as it grows.
  const skipped = Math.max(0, Math.floor(field.before.length / columns) - 2 * rows) * columns;
  const text = printable(field.before.slice(skipped)) + marks + after.slice(under.length);
  const lines = text.split("\n").flatMap((line) => hardWrap(line, columns));
  const top = Math.max(0, lines.findIndex((line) => line.includes(MARK)) + 1 - rows);
  return lines
    .slice(top, top + rows)
    .map((line) => line.replace(marks, () => paintCursor(under || " ")).replaceAll(MARK, ""));
}
