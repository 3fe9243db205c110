/** Edits JSON with comments in place. jsonc-parser only finds offsets, as its own edits reformat and drop comments. */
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
  type ConfigFormat,
  type EmptyTables,
  isStringList,
  isTable,
  lineEndOf,
  splice,
  updateList,
} from "./config-format.ts";

const endOf = (node: Node): number => node.offset + node.length;
const membersOf = (node: Node): Node[] => node.children ?? [];
const contentOf = (member: Node): Node => (member.type === "property" ? (member.children?.[1] as Node) : member);
const valueOfNode = (node: Node): unknown => JSON.parse(JSON.stringify(getNodeValue(node)));
/** Finds the last member with that key, which is the one that hosts read if there are two. */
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
function nodesOnPath(text: string, { within, key }: ConfigEntry): Node[] {
  const root = treeOf(text);
  const nodes = root ? [root] : [];
  for (const [depth, name] of within.entries()) {
    const member = nodes[depth] && memberNamed(nodes[depth], name);
    if (!member) break;
    const type = key === undefined && depth === within.length - 1 ? "array" : "object";
    if (contentOf(member).type !== type) throw new Error(`"${within.slice(0, depth + 1).join(".")}" is not an ${type}`);
    nodes.push(contentOf(member));
  }
  return nodes;
}

/** The entry's member of its table or list, if the file has one. */
function findEntry(text: string, entry: ConfigEntry): Node | undefined {
  const { within, key, isOurs } = entry;
  const container = nodesOnPath(text, entry)[within.length];
  if (!container) return undefined;
  return key === undefined
    ? membersOf(container).find((member) => isOurs(valueOfNode(member)))
    : memberNamed(container, key);
}

function commaAfter(text: string, node: Node | undefined): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
const indentUnitOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
const insideOf = (text: string, container: Node): string => text.slice(container.offset + 1, endOf(container) - 1);

const stringify = (text: string, value: unknown, indent: string): string =>
  JSON.stringify(value, null, indentUnitOf(text)).replaceAll("\n", lineEndOf(text) + indent);

/** Adds a member at the end of a table or list. Codex trusts hooks by position, so the others must not move. */
function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const inside = insideOf(text, container);
  const last = membersOf(container).at(-1);
  const outer = indentAt(text, container.offset);
  const indent = (last && indentAt(text, last.offset)) || outer + indentUnitOf(text);
  const onItsOwnLine = lineEndOf(text) + indent + label + stringify(text, value, indent);
  if (inside.trim() === "") {
    return splice(text, container.offset + 1, endOf(container) - 1, onItsOwnLine + lineEndOf(text) + outer);
  }
  const at = container.offset + 1 + inside.trimEnd().length;
  const member = /\n\s*$/.test(inside) ? onItsOwnLine : ` ${label}${JSON.stringify(value)}`;
  if (!last) return splice(text, at, at, member);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ",");
}

/** Removes a member with its comma and the space before it, which undoes `append` even if it is no longer last. */
function removeMember(text: string, container: Node, member: Node): string {
  const own = commaAfter(text, member);
  const lead = text.slice(0, member.offset);
  // The line break before it may be what ends a comment, and must stay if anything follows on our line.
  const isLineShared =
    lead.slice(lead.trimEnd().length).includes("\n") && !/^,?[ \t]*\r?\n/.test(text.slice(endOf(member)));
  const start = isLineShared ? member.offset : lead.trimEnd().length;
  if (own !== undefined) return splice(splice(text, own, own + 1), start, endOf(member));
  const previous = commaAfter(text, membersOf(container)[membersOf(container).indexOf(member) - 1]);
  const without = splice(text, start, endOf(member));
  return previous === undefined ? without : splice(without, previous, previous + 1);
}

function add(text: string, entry: ConfigEntry, emptyTables: EmptyTables): string {
  const nodes = nodesOnPath(text, entry);
  const container = nodes.at(-1);
  if (!container)
    return add(`${text}${/[^\n\uFEFF]$/.test(text) ? lineEndOf(text) : ""}{}${lineEndOf(text)}`, entry, {});
  const reached = entry.within.slice(0, nodes.length - 1);
  if (insideOf(text, container).trim() === "") emptyTables[reached.join(".")] = insideOf(text, container);
  const [key, ...missing] = [...entry.within, entry.key].slice(reached.length);
  const nest = (inner: unknown, name: string | undefined) => (name === undefined ? [inner] : { [name]: inner });
  return append(text, container, key, missing.reduceRight(nest, entry.value));
}

/** Removes the tables that were made only to hold our entry, innermost first. */
function removeEmptyTables(text: string, entry: ConfigEntry, emptyTables: EmptyTables, depth: number): string {
  const nodes = nodesOnPath(text, entry);
  const [parent, container] = [nodes[depth - 1], nodes[depth]];
  if (!container || insideOf(text, container).trim() !== "") return text;
  const before = emptyTables[entry.within.slice(0, depth).join(".")];
  if (before !== undefined || !parent) return splice(text, container.offset + 1, endOf(container) - 1, before);
  return removeEmptyTables(removeMember(text, parent, container.parent as Node), entry, emptyTables, depth - 1);
}

function remove(text: string, entry: ConfigEntry, emptyTables: EmptyTables): string {
  const member = findEntry(text, entry);
  if (!member) return text;
  return removeEmptyTables(removeMember(text, member.parent as Node, member), entry, emptyTables, entry.within.length);
}

/** The text after the first edit that brings `node` nearer to `value`, or nothing if the two are equal. */
function nextEdit(text: string, node: Node, value: unknown): string | undefined {
  const current = valueOfNode(node);
  if (isDeepStrictEqual(current, value)) return undefined;
  if (isStringList(current) && isStringList(value)) {
    const members = membersOf(node).map((each) => ({ value: each.value, start: each.offset, end: endOf(each) }));
    return updateList(text, node.offset, members, value);
  }
  if (!(isTable(current) && isTable(value)) && !(Array.isArray(current) && Array.isArray(value))) {
    return splice(text, node.offset, endOf(node), stringify(text, value, indentAt(text, node.offset)));
  }
  for (const [key, part] of Object.entries(value)) {
    const member = isTable(value) ? memberNamed(node, key) : membersOf(node)[Number(key)];
    if (!member) return append(text, node, isTable(value) ? key : undefined, part);
    const edited = nextEdit(text, contentOf(member), part);
    if (edited !== undefined) return edited;
  }
  return undefined;
}

/** Makes one edit at a time until the entry is right, parsing again each time because an edit moves the offsets. */
function update(text: string, entry: ConfigEntry): string {
  const member = findEntry(text, entry);
  const edited = member && nextEdit(text, contentOf(member), entry.value);
  return edited === undefined || edited === text ? text : update(edited, entry);
}

export const JSON_FORMAT: ConfigFormat = {
  parse(text) {
    const root = treeOf(text);
    return root ? valueOfNode(root) : {};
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
