import { type Actor, nameOf } from "../actor.ts";
import type { Item } from "../item.ts";

/**
 * Whether an item is about the checkout that an actor works in. An item with no checkout matches any.
 * On a server, teammates' machines can share a name and a path, so checkout ids are compared, or else the tokens' names.
 */
export function isSameCheckout(item: Item, actor: Actor): boolean {
  if (item.checkoutId && actor.checkoutId) return item.checkoutId === actor.checkoutId;
  if (item.checkout === undefined) return true;
  const isFromAnotherToken =
    actor.role === "agent" && actor.isAuthenticated && item.askers?.every(({ host }) => host !== nameOf(actor));
  return item.checkout === actor.checkout && !isFromAnotherToken;
}
