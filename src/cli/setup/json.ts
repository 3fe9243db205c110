import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { type Entry, type Format, type Hollows, lineEndOf, splice } from "./document.ts";

// The library finds the places. Its own edits reformat their neighbours and drop comments, so the edits are made here.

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
function descend(text: string, { within, key }: Entry): Node[] {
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

function oursIn(holder: Node | undefined, { key, isOurs }: Entry): Node | undefined {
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

function put(text: string, entry: Entry, hollows: Hollows): string {
  const chain = descend(text, entry);
  const holder = chain.at(-1);
  if (!holder) return put(`${text}${/[^\n\uFEFF]$/.test(text) ? lineEndOf(text) : ""}{}${lineEndOf(text)}`, entry, {});
  const ours = oursIn(chain[entry.within.length], entry);
  if (ours) {
    const old = contentOf(ours);
    return splice(text, old.offset, endOf(old), print(text, entry.value, marginAt(text, ours.offset)));
  }
  const reached = entry.within.slice(0, chain.length - 1);
  if (insideOf(text, holder).trim() === "") hollows[reached.join(".")] = insideOf(text, holder);
  const [key, ...missing] = [...entry.within, entry.key].slice(reached.length);
  const nest = (inner: unknown, name: string | undefined) => (name === undefined ? [inner] : { [name]: inner });
  return append(text, holder, key, missing.reduceRight(nest, entry.value));
}

/** Takes away the tables that were made only to hold ours, from the inside out. */
function tidy(text: string, entry: Entry, hollows: Hollows, depth: number): string {
  const chain = descend(text, entry);
  const [parent, holder] = [chain[depth - 1], chain[depth]];
  if (!holder || insideOf(text, holder).trim() !== "") return text;
  const before = hollows[entry.within.slice(0, depth).join(".")];
  if (before !== undefined || !parent) return splice(text, holder.offset + 1, endOf(holder) - 1, before);
  return tidy(cut(text, parent, holder.parent as Node), entry, hollows, depth - 1);
}

function take(text: string, entry: Entry, hollows: Hollows): string {
  const holder = descend(text, entry)[entry.within.length];
  const ours = oursIn(holder, entry);
  return holder && ours ? tidy(cut(text, holder, ours), entry, hollows, entry.within.length) : text;
}

export const JSON_FORMAT: Format = {
  parse(text) {
    const root = treeOf(text);
    return root ? plain(root) : {};
  },
  put,
  take,
};
