/** Parses a list of tool sets, for `--tools` on the command line and `?tools=` over HTTP. */
import { InboxError } from "../inbox/error.ts";
import { excerpt } from "../inbox/text.ts";

/** Returns the sets that a list such as `inbox,mailbox` names, or the defaults. Throws at an unknown name. */
export function chooseToolSets<Chosen>(
  sets: Map<string, Chosen>,
  list: string | undefined,
  defaults: Iterable<string>,
): Chosen[] {
  return [...new Set(list?.toLowerCase().match(/[^\s,]+/g) ?? defaults)].map((name) => {
    const set = sets.get(name);
    if (set) return set;
    throw new InboxError(
      "invalid",
      `There are no ${excerpt(name, 40)} tools. Choose from ${[...sets.keys()].join(", ")}.`,
    );
  });
}
