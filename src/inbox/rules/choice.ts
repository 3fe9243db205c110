import { InboxError } from "../error.ts";
import type { Item, Outcome } from "../item.ts";
import { likeness } from "../text.ts";

const LETTERS = [..."abcdefgh"];

/** Stands between an option's label and its description, in the option's text. */
export const DESCRIPTION_SEPARATOR = " — ";

/** A letter that the asker put at the start of an option: `B) Keep it`, `(b) keep`, `B - keep`, `Plan B: keep`. */
const OWN_LETTER =
  /^(?:(?:option|plan|approach|choice|variant) ([a-h])(?![\p{L}\p{N}])|[([]?([a-h])(?:[).:\]](?= |$)| [-–—] |$))/iu;

/** An answer that is a letter alone, or a letter, a colon and more words. `c:\temp` and `a://b` are paths. */
const LETTER_ANSWER = /^([a-h])(?:[.)]?$| ?:(?![\\/])(.*))/is;

/** A later line like `b: 2` or `  port: 80`. With one of those, a first line of `a: 1` is pasted YAML. */
const YAML_LINE = /\n[ \t]*[\w.-]+:(?:\s|$)/;

/** The letter that the words start with, and what follows it, if they are an answer by letter. */
function splitLetter(words: string): { typedLetter?: string; rest?: string } {
  // A Japanese or Chinese input method types "ｂ：" at full width.
  const plain = words.slice(0, 2).normalize("NFKC") + words.slice(2);
  const [, typedLetter, rest] = (!YAML_LINE.test(words) && LETTER_ANSWER.exec(plain)) || [];
  return { typedLetter, rest };
}

function ownLetterOf(option: string): string | undefined {
  const [, afterWord, bare] = OWN_LETTER.exec(option) ?? [];
  return (afterWord ?? bare)?.toLowerCase();
}

/**
 * The letter that picks each option: a, b, c and so on. Where the asker has lettered every option itself, its letters
 * are used, so that `b` never picks the one that reads "A) Drop it".
 */
export function lettersOf(options: readonly string[]): string[] {
  const own = [...new Set(options.map(ownLetterOf))].filter((letter) => letter !== undefined);
  return own.length === options.length ? own : options.map((_, index) => LETTERS[index] ?? "");
}

/** The option whose text the words are, or the one option whose label they are. */
function optionNamed(options: readonly string[], words: string): string | undefined {
  const wanted = likeness(words);
  const labelled = options.filter((option) => likeness(option.split(DESCRIPTION_SEPARATOR)[0] ?? "") === wanted);
  return (
    options.find((option) => option === words) ??
    options.find((option) => likeness(option) === wanted) ??
    (labelled.length === 1 ? labelled[0] : undefined)
  );
}

/**
 * Reads typed words as an answer. An option's text picks that option, and so does its letter, alone or with a colon and
 * more words. All else is free text. With `isVerbatim`, for a screen that shows no letters, no letter picks anything.
 */
export function readAnswer({ n, options }: Item, words: string, isVerbatim = false): Pick<Outcome, "choice" | "note"> {
  if (!options?.length) return { note: words };
  const named = optionNamed(options, words);
  const { typedLetter, rest } = isVerbatim ? {} : splitLetter(words);
  const letter = typedLetter?.toLowerCase();
  if (letter === undefined) return named === undefined ? { note: words } : { choice: named };

  const letters = lettersOf(options);
  const [choice, other] = options.filter(
    (option, index) => letters[index] === letter || ownLetterOf(option) === letter,
  );
  if (choice === undefined) {
    if (named !== undefined) return { choice: named };
    throw new InboxError(
      "invalid",
      `Item ${n} has no option ${typedLetter}. Its options are ${letters.join(", ")}; pick one, or answer in words.`,
    );
  }
  if (other === undefined) return named === undefined ? { choice, note: rest?.trim() || undefined } : { choice: named };
  // An option's whole text is never in doubt, unless that text is just the letter.
  if (named !== undefined && rest) return { choice: named };
  const wayTo = (option: string) => (/^.[.)]?$/.test(option) ? letters[options.indexOf(option)] : option);
  throw new InboxError(
    "invalid",
    `"${typedLetter}" could mean the option "${choice}" or "${other}". Answer "${wayTo(choice)}" for the first, or "${wayTo(other)}" for the second.`,
  );
}
