/**
 * A checkout's id, which an item on a server carries beside its path. Teammates' machines can share a name and a path,
 * and a repository can move, but no two checkouts share an id and a checkout keeps its own.
 */
import { absoluteCheckout, type Registry, type Repository, relativeCheckout } from "./registry.ts";

export const checkoutIdOf = (repository: Repository, checkout: string): string =>
  `${repository.id}:${relativeCheckout(repository, checkout)}`;

export const belongsTo = (checkoutId: string, { id }: Repository): boolean => checkoutId.startsWith(`${id}:`);

/** Where a checkout is now, if it is on this machine. */
export function checkoutWithId({ repositories }: Registry, checkoutId: string): string | undefined {
  const repository = repositories.find((each) => belongsTo(checkoutId, each));
  return repository && absoluteCheckout(repository, checkoutId.slice(repository.id.length + 1));
}
