import { InboxError } from "../error.ts";
import type { Item, Outcome } from "../item.ts";
import { likeness } from "../text.ts";

const LETTERS = "abcdefgh";

export const letterOf = (index: number): string => LETTERS.charAt(index);

/** A lone letter, a letter and a colon, or an option's exact text picks it. All else is free text. */
export function readAnswer({ n, options }: Item, words: string): Pick<Outcome, "choice" | "note"> {
  if (!options?.length) return { note: words };

  const named =
    options.find((option) => option === words) ?? options.find((option) => likeness(option) === likeness(words));
  const [, letter, rest] = /^([a-h])(?:[.)]?$| ?:(?![\\/])(.*))/is.exec(words) ?? [];
  const lettered = letter === undefined ? undefined : options[LETTERS.indexOf(letter.toLowerCase())];

  if (named !== undefined && lettered !== undefined && named !== lettered) {
    const namedAs = letterOf(options.indexOf(named));
    throw new InboxError(
      "invalid",
      `"${words}" could mean the option "${named}" or "${lettered}". Answer "${namedAs}:" for the first, or "${letter}:" for the second.`,
    );
  }
  if (named !== undefined) return { choice: named };
  if (letter === undefined) return { note: words };
  if (lettered !== undefined) return { choice: lettered, note: rest?.trim() || undefined };
  throw new InboxError(
    "invalid",
    `Item ${n} has no option ${letter}. Its options end at ${letterOf(options.length - 1)}; pick one, or answer in words.`,
  );
}
