/**
 * Splits an env file into statements, as far as all its readers agree on where each ends. The readers are dotenv, Node,
 * bash, Docker Compose and python-dotenv. Only the first two can be called, so the rules of the others are here.
 */

export interface Statement {
  /** Offsets in the text. `end` is past the line break. */
  start: number;
  end: number;
  /** Present for an assignment. */
  name?: string;
  isExported: boolean;
  /** As written, with any quotes. For a line that is no assignment, the line. */
  value: string;
  /** With the spaces before it, and without the line break. */
  comment: string;
}

export interface Statements {
  statements: Statement[];
  /** Where the first statement starts that some reader may run on into the lines after it. Else the text's length. */
  agreedEnd: number;
}

/** UTF-8's byte-order mark, with one character for each byte. */
export const BYTE_ORDER_MARK = "\xef\xbb\xbf";

const HEAD = /[ \t]*(export[ \t]+)?([\w.-]+)(?:[ \t]*=|:(?=[ \t]))/y;
const QUOTED = /[ \t]*('[^']*'|"[^"\\]*(?:\\.[^"\\]*)*"|`[^`]*`)/sy;
const SHELL_QUOTED = /\\.|'[^']*'|"[^"\\]*(?:\\.[^"\\]*)*"/gs;
const SHELL_EXPANSION = /\$\{[^{}'"`\n]*\}|\$\([^()'"`#\n]*\)|`[^`\n]*`/g;
const SHELL_BLOCK = /(?:^|[;&|])[ \t]*(?:if|for|while|until|case|select|function|exit|return|\{|\[\[)(?:\s|$)/;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Whether a shell has finished a command at the end of `code`. */
function isClosedForShell(code: string): boolean {
  let isOpen = false;
  const unquoted = code.replace(SHELL_QUOTED, (quoted) => {
    const expanded = quoted.startsWith('"') ? quoted.replace(/\\./gs, "").replace(SHELL_EXPANSION, "") : "";
    // Only the shell takes a backslash before a closing quote for text.
    isOpen ||= /`|\$[({[]/.test(expanded) || (quoted.length > 2 && quoted.at(-2) === "\\");
    return "_";
  });
  const rest = unquoted.replace(SHELL_EXPANSION, "_").replace(/\([^()#]*\)/g, "_");
  return !isOpen && !/['"`\\(]|\$[{[]|<<|(?:\|&?|&&)$/.test(rest.trimEnd()) && !SHELL_BLOCK.test(rest);
}

/**
 * The statement at `start`, if every reader ends it at the same place. One that assigns `replaced` only has to be
 * found.
 */
function statementAt(text: string, start: number, replaced: string): Statement | undefined {
  const hasMark = start === 0 && text.startsWith(BYTE_ORDER_MARK);
  const headStart = hasMark ? BYTE_ORDER_MARK.length : start;
  const [head = "", exported, name] = matchAt(HEAD, text, headStart) ?? [];
  const valueStart = headStart + head.length;
  const [quoted = ""] = (name && matchAt(QUOTED, text, valueStart)) || [];
  const lineBreak = text.indexOf("\n", valueStart + quoted.length);
  const end = lineBreak < 0 ? text.length : lineBreak + 1;
  const rest = text.slice(valueStart + quoted.length, end).replace(/\r?\n$/, "");

  // A `#` starts a comment for all readers only after a space. To a shell, a byte-order mark is not one.
  const hash = rest.search(name || hasMark ? /[ \t]#/ : /(?:^|[ \t])#/);
  const code = hash < 0 ? rest : rest.slice(0, hash);
  const value = quoted + code.trimEnd();
  const comment = hash < 0 ? "" : rest.slice(code.trimEnd().length);
  const statement = { start, end, name, isExported: exported !== undefined, value: value.trim(), comment };

  const isUnclosed = name !== undefined && !quoted && /^[ \t]*(?:['"`]|\([^)]*$)/.test(code);
  if (isUnclosed || rest.includes("\r")) return undefined;
  const isLong = quoted.includes("\n");
  // After a colon, or a byte-order mark and `export`, some readers see no assignment and so no quote.
  if (isLong && (head.endsWith(":") || (hasMark && exported))) return undefined;
  // Text after a closing quote on a later line suggests that this quote opens some other value.
  if (name === replaced)
    return isLong && (code.trim() !== "" || /(?:=[ \t]*|\\).$/.test(quoted)) ? undefined : statement;
  return isClosedForShell(value) && (name !== undefined || !/^['"]/.test(statement.value)) ? statement : undefined;
}

/** `text` has one character for each byte. `replaced` is the variable whose assignments are about to be rewritten. */
export function splitStatements(text: string, replaced: string): Statements {
  const statements: Statement[] = [];
  let agreedEnd = 0;
  while (agreedEnd < text.length) {
    const statement = statementAt(text, agreedEnd, replaced);
    if (!statement) break;
    statements.push(statement);
    agreedEnd = statement.end;
  }
  // An old value with a stray quote may pair with one further down, and only replacing both would fix that.
  const stray = statements.findIndex(({ name, value }) => name === replaced && !isClosedForShell(value));
  if (stray < 0 || agreedEnd === text.length) return { statements, agreedEnd };
  return { statements: statements.slice(0, stray), agreedEnd: statements[stray]?.start ?? 0 };
}
