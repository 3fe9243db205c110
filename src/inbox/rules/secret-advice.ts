import type { Item } from "../item.ts";
import { printable, shellQuoted } from "../text.ts";

/** The two ways to give a secret so that no model reads it. Refusals and item cards both name them. */

/** For an item that names no variable. */
export const SECRET_BY_HAND = "Put the secret where the agent will read it, then close the item with no words.";

/** The command that asks for the item's secret. It names the project, because it is run in some other terminal. */
export const secretCommandOf = ({ n, checkout }: Item): string =>
  `agent-inbox secret ${n}${checkout ? ` --project ${shellQuoted(printable(checkout))}` : ""}`;
