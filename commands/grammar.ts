import { InboxError } from "../src/inbox/error.ts";
import { LIMITS } from "../src/inbox/limits.ts";
import { excerpt, joinUpTo, trimKeepingIndent } from "../src/inbox/text.ts";
import { UNITS } from "../src/inbox/view/durations.ts";

/** Parses what follows a command's verb: item numbers, the words after them, and lengths of time. */

export interface Targets {
  numbers: number[];
  /** As typed, without the space around them. */
  words: string;
}

/** The colon that ends the numbers. The ones in `10:30` and in `3 :memory:` belong to the words. */
const COLON = String.raw`:(?!\d)|\s+:(?=\s|$)`;
const AND = String.raw`,?\s+(?:and|&)\s+(?=#?\d+(?:[\s,]|:(?!\d)|\.?$))`;

/** A number or a range that stands alone, and what follows it. Phones turn `-` into `–` and add full stops. */
const TARGET = new RegExp(
  String.raw`#?(\d{1,15})(?:(?:[-–]|\.\.)#?(\d{1,15}))?(?:(${COLON})|${AND}|\s*,\s*|\.?(?:\s+|$))`,
  "iy",
);

/** One number, and what separates it from the words. An option's letter needs no space: `3b`. */
const ONE_TARGET = new RegExp(String.raw`^#?(\d{1,15})(?:${COLON}|[,.]?(?:\s+|$)|(?=[a-h]$))`, "i");

/** After a number, this is either the rest of a range or an answer. */
const SPACED_RANGE = /^(?:[-–—]|\.\.|to|through)\s*#?\d+\.?$/i;

/** The zero of each script whose keyboard types its own digits: Arabic, Persian, Devanagari, Bengali, Thai, full-width. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10];

function asciiDigitOf(digit: string): string {
  const zero = ZEROS.find((code) => digit.charCodeAt(0) >= code && digit.charCodeAt(0) <= code + 9);
  return zero === undefined ? digit : String(digit.charCodeAt(0) - zero);
}

/** The text with its first number, and a full-width colon after that, in ASCII. The words stay as they were typed. */
const withAsciiNumber = (text: string): string =>
  text.replace(/^#?\p{Nd}{1,15}：?/u, (start) => start.replace(/\p{Nd}/gu, asciiDigitOf).replace("：", ":"));

/** Parses leading item numbers and the words after them. After the first word or a colon, digits count as words. */
export function parseTargets(typed: string, usage: string): Targets {
  const text = withAsciiNumber(typed.trim());
  const numbers: number[] = [];
  let at = 0;
  let hasColon = false;
  while (!hasColon) {
    TARGET.lastIndex = at;
    const [match, first, last = first, colon] = TARGET.exec(text) ?? [];
    if (match === undefined) break;
    if (numbers.push(...range(Number(first), Number(last))) > LIMITS.open) throw tooMany();
    at += match.length;
    hasColon = colon !== undefined;
  }

  const words = wordsAfter(text, at);
  const list = [...new Set(numbers)];
  if (list.length === 0) throw new InboxError("invalid", `Start with an item's number, as in ${usage}.`);
  if (hasColon || words === "") return { numbers: list, words };
  if (SPACED_RANGE.test(words)) {
    throw new InboxError(
      "invalid",
      'That could be a range or an answer. Write a range as "1-3", or an answer as "1: -3".',
    );
  }
  if (text.slice(0, at).match(/\d+/g)?.length === 1) return { numbers: list, words };
  throw new InboxError(
    "invalid",
    `Is that items ${joinUpTo(list)}, or item ${list[0]} with an answer that starts with a number? End the numbers with a colon, as in "${list[0]}: words".`,
  );
}

/** The words that follow the numbers, which end at `at`. One space parts the two; any more is the words' indentation. */
const wordsAfter = (text: string, at: number): string =>
  trimKeepingIndent(text.slice(text.slice(0, at).trimEnd().length).replace(/^ /, ""));

const tooMany = (): InboxError => new InboxError("limit", `Name at most ${LIMITS.open} items at a time.`);

function range(first: number, last: number): number[] {
  if (last < first)
    throw new InboxError("invalid", `The range ${first}-${last} runs backwards. Write ${last}-${first}.`);
  if (last - first >= LIMITS.open) throw tooMany();
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** Whether a number stands where the verb would, as in `/inbox 3` or `agent-inbox 3`. That means `show`. */
export const startsWithNumber = (word: string): boolean => /^#?\d/.test(withAsciiNumber(word));

/** Parses one item number. All that follows it is words, even digits. */
export function parseTarget(typed: string, usage: string): { n: number; words: string } {
  const text = withAsciiNumber(typed.trim());
  const [match, digits] = ONE_TARGET.exec(text) ?? [];
  if (match === undefined) throw new InboxError("invalid", `Start with one item's number, as in ${usage}.`);
  return { n: Number(digits), words: wordsAfter(text, match.length) };
}

const AMOUNT =
  /(\d{1,6}(?:\.\d{1,3})?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z]) ?/gi;

/** Parses a length of time such as `2h`, `1h30m`, `45 min` or `3 days` into milliseconds. */
export function parseDuration(typed: string): number {
  const text = typed.trim().replace(/^for /i, "");
  if (text === "" || text.replace(AMOUNT, "") !== "") {
    throw new InboxError("invalid", `"${excerpt(typed, 30)}" is not a length of time. Write one like 30m, 2h or 3d.`);
  }
  return [...text.matchAll(AMOUNT)].reduce(
    (ms, [, amount, unit = ""]) => ms + Number(amount) * UNITS[unit.charAt(0).toLowerCase() as keyof typeof UNITS],
    0,
  );
}

/** Parses item numbers and an optional length of time. The time has a unit, so it needs no colon before it. */
export function parseSnooze(typed: string, usage: string): { numbers: number[]; forMs?: number } {
  const at = typed.search(/(?<=[\s:])(?:for )?\d{1,6}(?:\.\d{1,3})? ?(?!for |and )[a-z]/i);
  const { numbers, words } = parseTargets(at < 0 ? typed : typed.slice(0, at), usage);
  const time = words + (at < 0 ? "" : typed.slice(at));
  return { numbers, forMs: time === "" ? undefined : parseDuration(time) };
}

/** Splits off the first word, such as a prompt's or an agent's id. A colon may end it. */
export function firstWordOf(typed: string): { word: string; words: string } {
  const text = typed.trim();
  const [first = ""] = text.split(/\s/, 1);
  return { word: first.replace(/:$/, ""), words: wordsAfter(text, first.length) };
}

export function refuseExtra(words: string, usage: string): void {
  if (words.trim() !== "") throw new InboxError("invalid", `That has too many words. Write it as ${usage}.`);
}
