/** Merges one list's items into another's. */
import type { Inbox, Item } from "../item.ts";
import { movedPath } from "../project.ts";

/** The item after its repository has been moved, so that its asker finds it and its secret goes to the right folder. */
export const withCheckoutMoved = (item: Item, from: string, to: string): Item =>
  item.checkout === undefined ? item : { ...item, checkout: movedPath(item.checkout, from, to) };

/**
 * Adds the items of another list of the same project. An item keeps its number if this
 * list never used it; otherwise it gets a fresh one and remembers the old. Folding the same list twice adds nothing.
 */
export function fold(inbox: Inbox, other: Inbox): Inbox {
  const known = new Set(inbox.items.map((item) => item.id));
  let nextN = Math.max(inbox.nextN, other.nextN);
  const added = other.items
    .filter((item) => !known.has(item.id))
    .map((item): Item => (item.n >= inbox.nextN ? item : { ...item, n: nextN++, formerN: item.n }));
  const fresh = new Map(added.map((item) => [item.formerN, item.n]));
  const relinked = (item: Item): Item =>
    item.replacedBy ? { ...item, replacedBy: fresh.get(item.replacedBy) ?? item.replacedBy } : item;
  return { ...inbox, nextN, items: [...inbox.items, ...added.map(relinked)] };
}
