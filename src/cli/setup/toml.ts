/** Edits TOML in place. TOML has many ways to write one table, so every edit is checked by parsing the result. */
import { isDeepStrictEqual } from "node:util";
import { parse as parseToml, stringify, TomlError } from "smol-toml";
import {
  type ConfigEntry,
  type ConfigFormat,
  isStringList,
  isTable,
  lineEndOf,
  splice,
  updateList,
  valueAt,
} from "./config-format.ts";
import { statementsOf, tokensOf } from "./toml-statements.ts";

function parse(text: string): unknown {
  try {
    return structuredClone(parseToml(text.replace(/^\uFEFF/, ""), { integersAsBigInt: "asNeeded" }));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Error(`${error.message.split("\n")[0]?.replace(/^.*?: /, "")} on line ${error.line}`);
  }
}

const pathOf = ({ within, key = "" }: ConfigEntry): string[] => [...within, key];

/** Matches the entry's table and each table under it, from the blank line before its header to its last value. */
function sectionsOf(entry: ConfigEntry): RegExp {
  const name = pathOf(entry)
    .map((part) => `["']?${part}["']?`)
    .join("[ \\t]*\\.[ \\t]*");
  const blankOrCommentLines = String.raw`(?:\r?\n[ \t]*(?:#.*)?(?=\r?\n))*`;
  const value = String.raw`\r?\n[ \t]*[^\s[#].*`;
  return new RegExp(
    String.raw`(?:(?:\r?\n){1,2}|^)[ \t]*\[[ \t]*${name}[ \t]*[.\]].*(?:${blankOrCommentLines}${value})*`,
    "g",
  );
}

/** The file's data without the entry, as JSON, for comparing. */
function allButEntry(text: string, { within, key = "" }: ConfigEntry): unknown {
  const data = parse(text);
  const container = valueAt(data, within);
  if (isTable(container)) delete container[key];
  return JSON.stringify(data, (name, value) => {
    if (value === container && name !== "" && Object.keys(value).length === 0) return undefined;
    return typeof value === "bigint" ? String(value) : value;
  });
}

/** Returns `after` if its entry is as `expected` and all else is as in `before`, and throws otherwise. */
function checked(before: string, after: string, entry: ConfigEntry, expected: unknown): string {
  try {
    const isRight = isDeepStrictEqual(valueAt(parse(after), pathOf(entry)), expected);
    if (isRight && allButEntry(before, entry) === allButEntry(after, entry)) return after;
  } catch {
    // The edit made invalid TOML. The error below describes the person's file, not our attempt.
  }
  throw new Error(`its ${entry.within.join(".")} are not written as [${entry.within.join(".")}.name] tables`);
}

function remove(text: string, entry: ConfigEntry): string {
  if (valueAt(parse(text), pathOf(entry)) === undefined) return text;
  return checked(text, text.replace(sectionsOf(entry), ""), entry, undefined);
}

function add(text: string, entry: ConfigEntry): string {
  const lineEnd = lineEndOf(text);
  const nested = pathOf(entry).reduceRight((inner, name) => ({ [name]: inner }), entry.value);
  const table = stringify(nested).trim().replaceAll("\n", lineEnd);
  const body = text.replace(/\r?\n$/, "");
  const after = text === "" ? table + lineEnd : body + lineEnd + lineEnd + table + text.slice(body.length);
  return checked(text, after, entry, entry.value);
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isTable(value)) return stringify({ value }).replace("value = ", "").trim();
  const pairs = Object.entries(value).map(([key, part]) => `${dottedKey([key])} = ${inline(part)}`);
  return `{ ${pairs.join(", ")} }`;
}

const dottedKey = (path: string[]): string =>
  path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join(".");

/** Gives the key at `path` the value `wanted`, by changing its line or by adding one under the nearest header. */
function setValue(text: string, path: string[], wanted: unknown): string {
  const current = valueAt(parse(text), path);
  if (isDeepStrictEqual(current, wanted)) return text;
  const above = statementsOf(text).filter((each) => each.path.every((key, depth) => key === path[depth]));
  const pair = above.find(({ value }) => value.length > 0);
  if (pair?.value[0]) {
    const { start } = pair.value[0];
    if (!isStringList(current) || !isStringList(wanted)) return splice(text, start, pair.end, inline(wanted));
    const strings = pair.value.filter((token) => /^["']/.test(token.text));
    const members = strings.map((token, index) => ({ ...token, value: current[index] as string }));
    return updateList(text, start, members, wanted);
  }
  if (isTable(wanted)) {
    return Object.entries(wanted).reduce((sum, [key, part]) => setValue(sum, [...path, key], part), text);
  }
  const header = above.toSorted((a, b) => a.path.length - b.path.length).at(-1);
  if (!header) return text;
  const at = header.end + text.slice(header.end).search(/\r?\n|$/);
  return splice(text, at, at, `${lineEndOf(text)}${dottedKey(path.slice(header.path.length))} = ${inline(wanted)}`);
}

export const TOML_FORMAT: ConfigFormat = {
  parse,
  add,
  update: (text, entry) => checked(text, setValue(text, pathOf(entry), entry.value), entry, entry.value),
  remove,
  hasComments: (text, entry) =>
    tokensOf(text.match(sectionsOf(entry))?.join("\n") ?? "").some((token) => token.text.startsWith("#")),
};
