import { isDeepStrictEqual } from "node:util";
import { parse as parseToml, stringify, TomlError } from "smol-toml";
import { type Entry, type Format, isTable, lineEndOf, valueAt } from "./document.ts";

function parse(text: string): unknown {
  try {
    return structuredClone(parseToml(text.replace(/^\uFEFF/, ""), { integersAsBigInt: "asNeeded" }));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Error(`${error.message.split("\n")[0]?.replace(/^.*?: /, "")} on line ${error.line}`);
  }
}

const pathOf = ({ within, key = "" }: Entry): string[] => [...within, key];

/** A table of ours or one under it, from the blank line before its header to its last value. */
function sectionsOf(entry: Entry): RegExp {
  const name = pathOf(entry)
    .map((part) => `["']?${part}["']?`)
    .join("[ \\t]*\\.[ \\t]*");
  const asides = String.raw`(?:\r?\n[ \t]*(?:#.*)?(?=\r?\n))*`;
  const value = String.raw`\r?\n[ \t]*[^\s[#].*`;
  return new RegExp(String.raw`(?:(?:\r?\n){1,2}|^)[ \t]*\[[ \t]*${name}[ \t]*[.\]].*(?:${asides}${value})*`, "g");
}

function theirsIn(text: string, { within, key = "" }: Entry): unknown {
  const data = parse(text);
  const holder = valueAt(data, within);
  if (isTable(holder)) delete holder[key];
  return JSON.stringify(data, (name, value) => {
    if (value === holder && name !== "" && Object.keys(value).length === 0) return undefined;
    return typeof value === "bigint" ? String(value) : value;
  });
}

/** TOML has many ways to write one table, and no library edits it in place. So every edit is checked by parsing. */
function checked(before: string, after: string, entry: Entry, expected: unknown): string {
  try {
    const isRight = isDeepStrictEqual(valueAt(parse(after), pathOf(entry)), expected);
    if (isRight && theirsIn(before, entry) === theirsIn(after, entry)) return after;
  } catch {
    // Reported below, in terms of the file as it stands.
  }
  throw new Error(`its ${entry.within.join(".")} are not written as [${entry.within.join(".")}.name] tables`);
}

function take(text: string, entry: Entry): string {
  if (valueAt(parse(text), pathOf(entry)) === undefined) return text;
  return checked(text, text.replace(sectionsOf(entry), ""), entry, undefined);
}

function put(text: string, entry: Entry): string {
  const lineEnd = lineEndOf(text);
  const nested = pathOf(entry).reduceRight((inner, name) => ({ [name]: inner }), entry.value);
  const table = stringify(nested).trim().replaceAll("\n", lineEnd);
  const rest = take(text, entry);
  const body = rest.replace(/\r?\n$/, "");
  const after = rest === "" ? table + lineEnd : body + lineEnd + lineEnd + table + rest.slice(body.length);
  return checked(text, after, entry, entry.value);
}

export const TOML_FORMAT: Format = { parse, put, take };
