import { type Actor, nameOf } from "../actor.ts";
import type { Item } from "../item.ts";

/**
 * Whether an item is about the checkout that an actor works in. An item that names none is about any.
 * On a server a path proves nothing, since teammates' machines can share a name: ids decide, or failing those, the token.
 */
export function isSameCheckout(item: Item, actor: Actor): boolean {
  if (item.checkoutId && actor.checkoutId) return item.checkoutId === actor.checkoutId;
  if (item.checkout === undefined) return true;
  const isOthers =
    actor.role === "agent" && actor.isAuthenticated && item.askers?.every(({ host }) => host !== nameOf(actor));
  return item.checkout === actor.checkout && !isOthers;
}
