import { isDeepStrictEqual, parseEnv } from "node:util";
import { parse } from "dotenv";
import { InboxError } from "../inbox/error.ts";

/** One assignment: up to its name, the name, up to its value, and the value, which in quotes may span lines. */
const ASSIGNMENT =
  /^((?:\xef\xbb\xbf)?[ \t]*(?:export[ \t]+)?)([\w.-]+)([ \t]*=[ \t]*)('[^']*'|"(?:\\"|[^"])*"|`[^`]*`|(?:[^#\r\n]*[^#\r\n \t])?)/gm;

/** dotenv's time grows with the square of a run of blank lines. */
const LONGEST_GAP = 2000;

function parseDotenv(file: Buffer): Record<string, string> {
  if (
    !file
      .toString()
      .match(/\s+/g)
      ?.some((gap) => gap.length > LONGEST_GAP)
  )
    return parse(file);
  throw new InboxError("limit", `The env file has over ${LONGEST_GAP} blank lines or spaces in a row. Remove them.`);
}

const READERS = [(file: Buffer) => ({ ...parseEnv(file.toString()) }), (file: Buffer) => ({ ...parseDotenv(file) })];

export const definesVariable = (file: Buffer, name: string): boolean => Boolean(parseDotenv(file)[name]);

/** Node can take a byte-order mark, or the line above, for part of a name. */
const isMisreadingOf = (name: string, key: string): boolean =>
  key !== name &&
  key
    .split("\n")
    .at(-1)
    ?.trim()
    .replace(/^export\s+/, "") === name;

/** Only spellings that a shell which sources the file reads the same way, and that can run nothing. */
function spell(value: string): string {
  if (/^[\w./:@+=,-]+$/.test(value)) return value;
  if (!/['\r\0]/.test(value)) return `'${value}'`;
  if (!/["$`\\\r\0]/.test(value)) return `"${value}"`;
  throw new InboxError(
    "invalid",
    "Env files have no way to quote that mix of characters that every reader agrees on. Store it encoded, such as in base64.",
  );
}

/**
 * The file with `name` set to `value` and every other byte as it was. Before the result is trusted, both Node and
 * dotenv have to read the value back from it exactly, and all the other variables as they did before.
 */
export function withVariable(file: Buffer, name: string, value: string): Buffer {
  if (file.includes(0))
    throw new InboxError("invalid", "The env file is not saved as UTF-8. Save it so, and try again.");
  // Latin-1 maps each byte to one character and back, so lines in any encoding pass through untouched.
  const text = file.toString("latin1");
  const spelled = Buffer.from(spell(value)).toString("latin1");
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const replaced = text.replace(ASSIGNMENT, (whole, lead, key, equals, old, at) => {
    if (key !== name) return whole;
    const beforeComment = text[at + whole.length] === "#" && old === "" ? " " : "";
    return lead + key + (beforeComment ? equals.trimEnd() : equals) + spelled + beforeComment;
  });
  const appended = `${replaced}${/(?:^|\n)$/.test(replaced) ? "" : newline}${name}=${spelled}${newline}`;
  // Node 20 runs a line of spaces, or an indented comment, into the name that follows it.
  const lines = replaced.split(/(?<=\n)/);
  const end = lines.findLastIndex((line) => /^\s*[^\s#]/.test(line)) + 1;
  const inserted = lines.toSpliced(end, 0, `${name}=${spelled}${newline}`).join("");

  const readsBack = (result: Buffer): boolean =>
    READERS.every((read) => {
      const [before, after] = [read(file), read(result)];
      for (const variables of [before, after]) {
        for (const key in variables) if (isMisreadingOf(name, key)) delete variables[key];
      }
      return isDeepStrictEqual(after, { ...before, [name]: value });
    });
  const result = [replaced, appended, inserted].map((each) => Buffer.from(each, "latin1")).find(readsBack);
  if (result) return result;
  throw new InboxError(
    "invalid",
    `${name} would not read back exactly from that env file. Look in it for an unclosed quote or a line with no "=", or store the value in base64.`,
  );
}
