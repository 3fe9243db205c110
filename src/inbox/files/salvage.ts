/** Recovers items from a list file that is no longer valid JSON. */
import { emptyInbox, type Inbox, type Item } from "../item.ts";
import { comparableText } from "../text.ts";
import { isFaulty } from "./checks.ts";
import { ITEM_FIELDS, readItem, refuseNewer } from "./format.ts";

/** A string that ends on its own line, a bracket, a colon, or a bare value. Whatever lies between is passed over. */
const TOKENS = /"[^"\\\n]*(?:\\.[^"\\\n]*)*(")?|[{}[\]:]|-?\d+|true|false|null/g;

interface OpenContainer {
  value: Record<string, unknown> | unknown[];
  key?: string;
}

/** Every object in the text, however the text is cut or garbled around it. Takes one pass. */
function objectsIn(text: string): Record<string, unknown>[] {
  const objects: Record<string, unknown>[] = [];
  const stack: OpenContainer[] = [];
  let last: unknown;

  const put = (value: unknown): void => {
    const open = stack.at(-1);
    if (Array.isArray(open?.value)) open.value.push(value);
    else if (open?.key !== undefined) {
      // A key that comes twice means that a brace was lost: what follows belongs to the next object.
      if (open.key in open.value) {
        open.value = Object.create(null) as Record<string, unknown>;
        objects.push(open.value);
      }
      (open.value as Record<string, unknown>)[open.key] = value;
      open.key = undefined;
    }
    last = value;
  };

  for (const [token, closingQuote] of text.matchAll(TOKENS)) {
    if (token === "{" || token === "[") {
      const value = token === "[" ? [] : Object.create(null);
      put(value);
      stack.push({ value });
      if (token === "{") objects.push(value);
    } else if (token === "}" || token === "]") stack.pop();
    else if (token !== ":") put(literal(token, closingQuote !== undefined));
    else if (typeof last === "string") {
      if (stack.length === 0 || Array.isArray(stack.at(-1)?.value)) {
        const value = Object.create(null);
        stack.push({ value });
        objects.push(value);
      }
      (stack.at(-1) as OpenContainer).key = last;
    }
  }
  return objects;
}

/** Parses one token. A string that was cut short is left out, because half of a command could do harm. */
function literal(token: string, isWhole: boolean): unknown {
  try {
    return JSON.parse(token);
  } catch {
    // The token is not JSON.
    return isWhole ? token.slice(1, -1) : undefined;
  }
}

/** Corrects an invalid value whose meaning is clear, such as `"3"`, `"true"` or `"Done"`, and deletes any other. */
function correctValue(item: Record<string, unknown>, key: string): void {
  const word = typeof item[key] === "string" ? comparableText(item[key]) : "";
  item[key] = [word, literal(word, false)].find((value) => word !== "" && !isFaulty(key, value, ITEM_FIELDS));
  if (item[key] === undefined) delete item[key];
}

/** All that can be saved from a damaged file. No number that the text mentions is given out again. */
export function salvage(text: string, file: string, project: string): Inbox {
  // Dropping NULs repairs the zeroed blocks that a crash leaves, and the ASCII of a file saved as UTF-16.
  const objects = objectsIn(text.replaceAll("\0", ""));
  const header = objects.find((object) => ["version", "nextN", "items"].some((key) => key in object));
  refuseNewer(header?.version, file);

  const mentioned = [Number(header?.nextN) - 1, ...objects.map((object) => Number(object.n))];
  let nextN = mentioned.reduce((highest, n) => (Number.isSafeInteger(n) ? Math.max(highest, n) : highest), 0) + 1;
  const items = new Map<number, Item>();
  const ids = new Set<unknown>();
  for (const object of objects.filter(({ title }) => typeof title === "string")) {
    for (const key in object) if (isFaulty(key, object[key], ITEM_FIELDS)) correctValue(object, key);
    if (typeof object.n !== "number" || items.has(object.n)) object.n = nextN++;
    if (ids.has(object.id)) delete object.id;
    const item = readItem({ ...object });
    if (typeof item === "string") continue;
    items.set(item.n, item);
    ids.add(item.id);
  }
  return { ...emptyInbox(project), nextN, items: [...items.values()] };
}
