import { type Item, KIND_LABELS } from "../item.ts";

/** Case-insensitive search over items. */

/** Case-folds text, so that texts which differ only in letter case or Unicode form are equal, in any script. */
export function folded(text: string): string {
  if (!/\P{ASCII}/u.test(text)) return text.toLowerCase();
  const cased = text.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  return cased.replaceAll("ς", "σ").replaceAll("i\u0307", "i").normalize("NFC");
}

/** The query's words, case-folded. A match must contain all of them. */
export const wordsIn = (query: string): string[] => folded(query).match(/\S+/g) ?? [];

const texts = new WeakMap<Item, string>();

/** All of an item's searchable text, case-folded and cached. */
export function searchTextOf(item: Item, projectName: string): string {
  const { n, kind, title, detail, options = [], command, link, envVar, source, branch, choice, note } = item;
  const parts = [`#${n}`, KIND_LABELS[kind], source, branch, title, detail, command, link, envVar];
  const text = texts.get(item) ?? folded([projectName, ...parts, ...options, choice, note].join("\n"));
  texts.set(item, text);
  return text;
}
