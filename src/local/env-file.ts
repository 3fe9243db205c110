/** Sets one variable in an env file, so that dotenv, Node, bash, Docker Compose and python-dotenv all read it exactly. */
import { parseEnv } from "node:util";
import { parse } from "dotenv";
import { InboxError } from "../inbox/error.ts";
import { BYTE_ORDER_MARK, type Statement, splitStatements } from "./env-statements.ts";

/** The longest run of blank space that is parsed. dotenv's time grows with the square of its length. */
const MAX_BLANK_RUN = 2000;

/** Latin-1 maps each byte to one character and back, so lines in any encoding pass through untouched. */
const BYTES = "latin1";

function parseDotenv(file: Buffer): Record<string, string> {
  const gaps = file.toString().match(/\s+/g) ?? [];
  if (gaps.every((gap) => gap.length <= MAX_BLANK_RUN)) return parse(file);
  throw new InboxError("limit", `The env file has over ${MAX_BLANK_RUN} blank lines or spaces in a row. Remove them.`);
}

/** Whether any reader finds a value for `name` in the file. */
export const definesVariable = (file: Buffer, name: string): boolean =>
  Boolean(parseDotenv(file)[name]) ||
  splitStatements(file.toString(BYTES), name).statements.some(
    (statement) => statement.name === name && !/^(?:''|"")?$/.test(statement.value),
  );

/** The values that no quoting makes every reader read alike, each with its description for the error. */
const UNQUOTABLE: [isIn: (value: string) => boolean, what: string][] = [
  [(value) => /[\r\0]/.test(value), "a carriage return or a NUL"],
  [(value) => /\\(?:\\|$)/.test(value), "a backslash at its end, or two in a row"],
  // python-dotenv expands this even between single quotes.
  [(value) => value.includes("${") && value.indexOf("${") < value.lastIndexOf("}"), "a $ before braces"],
  [(value) => value.includes("'") && /["$`\\]/.test(value), "both ' and one of \" $ ` \\"],
];

/** Quotes the value for the file. A shell that sources it runs nothing. */
function quoteValue(value: string): string {
  const [, what] = UNQUOTABLE.find(([isIn]) => isIn(value)) ?? [];
  if (what) {
    throw new InboxError(
      "invalid",
      `Env files have no way to quote that mix of characters so that every program reads it alike: the value has ${what}. Store it encoded, such as in base64, or set it by hand.`,
    );
  }
  if (/^(?!=)[\w./:@+=,-]+$/.test(value)) return value;
  return value.includes("'") ? `"${value}"` : `'${value}'`;
}

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

const withoutMark = (text: string): string =>
  text.startsWith(BYTE_ORDER_MARK) ? text.slice(BYTE_ORDER_MARK.length) : text;

/** Drops a byte-order mark if it is all there is, or if a shell would misread the line that it starts. */
const withoutHarmfulMark = (text: string, name: string): string =>
  text === BYTE_ORDER_MARK || splitStatements(text, name).agreedEnd === 0 ? withoutMark(text) : text;

/** The file's statements, unless a reader could take `name` from a place that cannot be rewritten safely. */
function requireStatements(text: string, name: string) {
  const { statements, agreedEnd } = splitStatements(text, name);
  const mention = new RegExp(String.raw`(?:^|[\s;&|'"\xbf])${name}['"]?[ \t]*(?:\+?=|:|#|$)`, "m");
  // What stands between a value's quotes is text.
  const other = statements.find(
    (each) =>
      each.name !== name && mention.test(each.name ? `=${each.value.replace(/^(['"]).*\1/s, "$1")}` : each.value),
  );
  if (other) {
    throw new InboxError(
      "invalid",
      `Line ${lineAt(text, other.start)} of the env file also names ${name}, and programs read it differently. Remove it from there.`,
    );
  }
  const unclear = text.slice(agreedEnd).replace(/^[ \t]*#[^'"`\r\n]*$/gm, "");
  if (mention.test(unclear)) {
    throw new InboxError(
      "invalid",
      `Programs disagree on where line ${lineAt(text, agreedEnd)} of the env file ends. Look there for an unclosed quote or bracket, a backslash or a stray carriage return.`,
    );
  }
  return { statements, agreedEnd };
}

/** Whether Node and dotenv read the value back exactly, and the other variables as they did before. */
function readsBack(file: Buffer, result: Buffer, name: string, value: string): boolean {
  // Node makes up names from lines that it misreads, so dotenv says which variables there are.
  const names = Object.keys(parseDotenv(file));
  return [parseDotenv, (bytes: Buffer) => parseEnv(bytes.toString()) as Record<string, string>].every((read) => {
    const [before, after] = [read(file), read(result)];
    return (
      after[name] === value &&
      names.every((other) => other === name || !(other in before) || after[other] === before[other])
    );
  });
}

/** The file with `name` set to `value`. Only that variable's own lines change. */
export function withVariable(file: Buffer, name: string, value: string): Buffer {
  if (file.includes(0)) {
    throw new InboxError("invalid", "The env file is not saved as UTF-8. Save it so, and try again.");
  }
  const assignment = `${name}=${Buffer.from(quoteValue(value)).toString(BYTES)}`;
  const text = withoutHarmfulMark(file.toString(BYTES), name);
  const { statements, agreedEnd } = requireStatements(text, name);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";

  // To a shell, a carriage return after the value is part of it, and a byte-order mark is part of the name.
  const lines = statements.map((statement) => {
    const old = text.slice(statement.start, statement.end);
    if (statement.name !== name) return old;
    const [indent] = /^[ \t]*/.exec(old) ?? [];
    const [lineBreak = ""] = (statement.comment ? /\r?\n$/ : /\n$/).exec(old) ?? [];
    return `${indent}${statement.isExported ? "export " : ""}${assignment}${statement.comment}${lineBreak}`;
  });

  const assignments = statements.filter((statement) => statement.name !== undefined);
  const isExportStyle = assignments.filter(({ isExported }) => isExported).length > (assignments.length - 1) / 2;
  const added = `${assignments.length > 0 && isExportStyle ? "export " : ""}${assignment}\n`;
  const addedAt = (index: number): string[] =>
    index === 0
      ? [added, withoutMark(lines.join(""))]
      : lines.toSpliced(index, 0, (lines[index - 1]?.endsWith("\n") ? "" : newline) + added);

  const places = placesToAdd(text, statements);
  // Where Node would miss the variable's own line, a second one goes before it.
  const isSettled = statements.some((statement, index) => statement.name === name && places.includes(index));
  const result = [...(isSettled ? [lines] : []), ...[...places.slice(-2).reverse(), ...places.slice(0, 1)].map(addedAt)]
    .map((parts) => Buffer.from(parts.join("") + text.slice(agreedEnd), BYTES))
    .find((candidate) => readsBack(file, candidate, name, value));
  if (result) return result;
  throw new InboxError(
    "invalid",
    `${name} would not read back exactly from that env file. Look in it for an unclosed quote or a line with no "=", or store the value in base64.`,
  );
}

/** The statements before which every release of Node finds a line. The last may be one past the end. */
function placesToAdd(text: string, statements: Statement[]): number[] {
  const places = [0];
  let isSafe = true;
  for (const [index, { start, end, name, value, comment }] of statements.entries()) {
    const line = text.slice(start, end);
    // Node 24 takes the next line for the value of `NAME= `. Node 20 runs an indented or bare line into the next name.
    if (name !== undefined)
      isSafe = line.includes("=") && (value !== "" || comment !== "" || !/[ \t]\r?\n?$/.test(line));
    else isSafe &&= /^(?:#|\r?\n|$)/.test(withoutMark(line));
    if (isSafe) places.push(index + 1);
  }
  return places;
}
