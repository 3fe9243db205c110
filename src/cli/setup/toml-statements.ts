/** Finds where each header and each `key = value` is in valid TOML, which the parser does not say. */
import { parse } from "smol-toml";
import { isTable } from "./config-format.ts";

export interface TomlToken {
  text: string;
  start: number;
  end: number;
}

export interface TomlStatement {
  /** The keys that lead to it from the top of the file. */
  path: string[];
  /** The tokens after `=`. A header has none. */
  value: TomlToken[];
  end: number;
}

/** The four kinds of string, a comment, a punctuation mark or line break, and a bare word. */
const TOKEN =
  /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*|[[\]{}=,\n]|[^\s[\]{}=,"'#]+/gs;

export const tokensOf = (text: string): TomlToken[] =>
  [...text.matchAll(TOKEN)].map(({ 0: token, index }) => ({ text: token, start: index, end: index + token.length }));

/** The names in a key such as `env."A B"`. */
function pathOf(key: TomlToken[]): string[] {
  const namesIn = (value: unknown): string[] =>
    isTable(value) ? Object.entries(value).flatMap(([name, inner]) => [name, ...namesIn(inner)]) : [];
  return namesIn(parse(`${key.map(({ text }) => text).join(" ")} = 0`));
}

/** The tokens of each statement, without comments. A line break inside brackets does not end one. */
function tokensByStatement(text: string): TomlToken[][] {
  const statements: TomlToken[][] = [[]];
  let depth = 0;
  for (const token of tokensOf(text)) {
    if (token.text === "[" || token.text === "{") depth++;
    if (token.text === "]" || token.text === "}") depth--;
    if (token.text === "\n" && depth === 0) statements.push([]);
    else if (!/^[#\n]/.test(token.text)) statements.at(-1)?.push(token);
  }
  return statements.filter((tokens) => tokens.length > 0);
}

export function statementsOf(text: string): TomlStatement[] {
  let table: string[] = [];
  return tokensByStatement(text).map((tokens) => {
    const { end } = tokens.at(-1) as TomlToken;
    const equals = tokens.findIndex((token) => token.text === "=");
    if (equals > 0)
      return { path: [...table, ...pathOf(tokens.slice(0, equals))], value: tokens.slice(equals + 1), end };
    table = pathOf(tokens.filter((token) => token.text !== "[" && token.text !== "]"));
    return { path: table, value: [], end };
  });
}
