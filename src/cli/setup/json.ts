/** Edits JSON with comments in place. The library only finds the places: its own edits reformat and drop comments. */
import { isDeepStrictEqual } from "node:util";
import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  stripComments,
} from "jsonc-parser/lib/esm/main.js";
import {
  type ConfigEntry,
  type EmptyTables,
  type Format,
  isStringList,
  isTable,
  lineEndOf,
  splice,
  updateList,
} from "./document.ts";

const endOf = (node: Node): number => node.offset + node.length;
const membersOf = (node: Node): Node[] => node.children ?? [];
const contentOf = (member: Node): Node => (member.type === "property" ? (member.children?.[1] as Node) : member);
const plain = (node: Node): unknown => JSON.parse(JSON.stringify(getNodeValue(node)));
/** Of two members with one name, hosts read the last. */
const memberNamed = (table: Node, key: string): Node | undefined =>
  membersOf(table).findLast((member) => member.children?.[0]?.value === key);

function treeOf(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
    throw new Error(`${cause.toLowerCase()} on line ${text.slice(0, first.offset).split("\n").length}`);
  }
  if (root && root.type !== "object") throw new Error("it does not hold a JSON object");
  return root;
}

/** The root, and as many of the tables on the way to the entry as exist. */
function descend(text: string, { within, key }: ConfigEntry): Node[] {
  const root = treeOf(text);
  const chain = root ? [root] : [];
  for (const [depth, name] of within.entries()) {
    const member = chain[depth] && memberNamed(chain[depth], name);
    if (!member) break;
    const type = key === undefined && depth === within.length - 1 ? "array" : "object";
    if (contentOf(member).type !== type) throw new Error(`"${within.slice(0, depth + 1).join(".")}" is not an ${type}`);
    chain.push(contentOf(member));
  }
  return chain;
}

/** The entry's member of its table or list, if the file has one. */
function findEntry(text: string, entry: ConfigEntry): Node | undefined {
  const { within, key, isOurs } = entry;
  const holder = descend(text, entry)[within.length];
  if (!holder) return undefined;
  return key === undefined ? membersOf(holder).find((member) => isOurs(plain(member))) : memberNamed(holder, key);
}

function commaAfter(text: string, node: Node | undefined): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

const marginAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
const stepOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
const insideOf = (text: string, holder: Node): string => text.slice(holder.offset + 1, endOf(holder) - 1);

const print = (text: string, value: unknown, margin: string): string =>
  JSON.stringify(value, null, stepOf(text)).replaceAll("\n", lineEndOf(text) + margin);

/** Ours goes last, because Codex trusts hooks by their positions. */
function append(text: string, holder: Node, key: string | undefined, value: unknown): string {
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const inside = insideOf(text, holder);
  const last = membersOf(holder).at(-1);
  const outer = marginAt(text, holder.offset);
  const margin = (last && marginAt(text, last.offset)) || outer + stepOf(text);
  const onItsOwnLine = lineEndOf(text) + margin + label + print(text, value, margin);
  if (inside.trim() === "") {
    return splice(text, holder.offset + 1, endOf(holder) - 1, onItsOwnLine + lineEndOf(text) + outer);
  }
  const at = holder.offset + 1 + inside.trimEnd().length;
  const member = /\n\s*$/.test(inside) ? onItsOwnLine : ` ${label}${JSON.stringify(value)}`;
  if (!last) return splice(text, at, at, member);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ",");
}

/** Undoes `append`, wherever the member has since come to stand. */
function cut(text: string, holder: Node, member: Node): string {
  const own = commaAfter(text, member);
  const lead = text.slice(0, member.offset);
  // The line break before it may be what ends a comment, and must stay if anything follows on our line.
  const isLineShared =
    lead.slice(lead.trimEnd().length).includes("\n") && !/^,?[ \t]*\r?\n/.test(text.slice(endOf(member)));
  const start = isLineShared ? member.offset : lead.trimEnd().length;
  if (own !== undefined) return splice(splice(text, own, own + 1), start, endOf(member));
  const previous = commaAfter(text, membersOf(holder)[membersOf(holder).indexOf(member) - 1]);
  const without = splice(text, start, endOf(member));
  return previous === undefined ? without : splice(without, previous, previous + 1);
}

function add(text: string, entry: ConfigEntry, emptyTables: EmptyTables): string {
  const chain = descend(text, entry);
  const holder = chain.at(-1);
  if (!holder) return add(`${text}${/[^\n\uFEFF]$/.test(text) ? lineEndOf(text) : ""}{}${lineEndOf(text)}`, entry, {});
  const reached = entry.within.slice(0, chain.length - 1);
  if (insideOf(text, holder).trim() === "") emptyTables[reached.join(".")] = insideOf(text, holder);
  const [key, ...missing] = [...entry.within, entry.key].slice(reached.length);
  const nest = (inner: unknown, name: string | undefined) => (name === undefined ? [inner] : { [name]: inner });
  return append(text, holder, key, missing.reduceRight(nest, entry.value));
}

/** Takes away the tables that were made only to hold ours, from the inside out. */
function removeEmptyTables(text: string, entry: ConfigEntry, emptyTables: EmptyTables, depth: number): string {
  const chain = descend(text, entry);
  const [parent, holder] = [chain[depth - 1], chain[depth]];
  if (!holder || insideOf(text, holder).trim() !== "") return text;
  const before = emptyTables[entry.within.slice(0, depth).join(".")];
  if (before !== undefined || !parent) return splice(text, holder.offset + 1, endOf(holder) - 1, before);
  return removeEmptyTables(cut(text, parent, holder.parent as Node), entry, emptyTables, depth - 1);
}

function remove(text: string, entry: ConfigEntry, emptyTables: EmptyTables): string {
  const member = findEntry(text, entry);
  if (!member) return text;
  return removeEmptyTables(cut(text, member.parent as Node, member), entry, emptyTables, entry.within.length);
}

/** The text after the first edit that brings `node` nearer to `value`, or nothing if the two are equal. */
function nextEdit(text: string, node: Node, value: unknown): string | undefined {
  const current = plain(node);
  if (isDeepStrictEqual(current, value)) return undefined;
  if (isStringList(current) && isStringList(value)) {
    const members = membersOf(node).map((each) => ({ value: each.value, start: each.offset, end: endOf(each) }));
    return updateList(text, node.offset, members, value);
  }
  if (!(isTable(current) && isTable(value)) && !(Array.isArray(current) && Array.isArray(value))) {
    return splice(text, node.offset, endOf(node), print(text, value, marginAt(text, node.offset)));
  }
  for (const [key, part] of Object.entries(value)) {
    const member = isTable(value) ? memberNamed(node, key) : membersOf(node)[Number(key)];
    if (!member) return append(text, node, isTable(value) ? key : undefined, part);
    const edited = nextEdit(text, contentOf(member), part);
    if (edited !== undefined) return edited;
  }
  return undefined;
}

/** Each edit moves what follows it, so the text is parsed again for the next. */
function update(text: string, entry: ConfigEntry): string {
  const member = findEntry(text, entry);
  const edited = member && nextEdit(text, contentOf(member), entry.value);
  return edited === undefined || edited === text ? text : update(edited, entry);
}

export const JSON_FORMAT: Format = {
  parse(text) {
    const root = treeOf(text);
    return root ? plain(root) : {};
  },
  add,
  update,
  remove,
  hasComments(text, entry) {
    const member = findEntry(text, entry);
    const source = member ? text.slice(member.offset, endOf(member)) : "";
    return stripComments(source, " ") !== source;
  },
};
