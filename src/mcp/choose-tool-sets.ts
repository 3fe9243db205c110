import { InboxError } from "../inbox/error.ts";
import { excerpt } from "../inbox/text.ts";

/** The tool sets that a list such as `inbox,mailbox` names, as `--tools` and `?tools=` give it. */
export function chooseToolSets<Chosen>(
  sets: Map<string, Chosen>,
  list: string | undefined,
  usual: Iterable<string>,
): Chosen[] {
  return [...new Set(list?.toLowerCase().match(/[^\s,]+/g) ?? usual)].map((name) => {
    const set = sets.get(name);
    if (set) return set;
    throw new InboxError(
      "invalid",
      `There are no ${excerpt(name, 40)} tools. Choose from ${[...sets.keys()].join(", ")}.`,
    );
  });
}
