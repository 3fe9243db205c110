/** Finds the mistakes in a model's tool call that would otherwise silently lose some of its arguments. */
import type { Arguments } from "../arguments.ts";
import { InboxError } from "../error.ts";
import { excerpt, joinUpTo } from "../text.ts";
import { quote } from "./outcome-text.ts";

/** What may follow an argument's closing tag in the markup of a tool call: the next argument, or the call's end. */
const AFTER_CLOSING_TAG = String.raw`\s{0,20}(?:<(?:\w{1,20}:)?parameter name=|</(?:\w{1,20}:)?invoke>)`;

/** Matches code in backticks, where markup is meant as text. */
const QUOTED = /(?<!`)(`{1,8})(?!`)[^`]*\1/g;

/**
 * Refuses a call in which one argument holds the markup of those after it, as in
 * `…</detail><parameter name="blocking">true`. A model does that when it closes an argument with the wrong tag.
 */
function refuseLeakedMarkup(name: string, value: unknown, names: readonly string[]): void {
  if (typeof value !== "string" || !value.includes("</")) return;
  const siblings = `|\\s{0,20}<(?:${names.join("|")})>`;
  const markup = new RegExp(
    `</(?:\\w{1,20}:)?parameter>${AFTER_CLOSING_TAG}|</${name}>(?:${AFTER_CLOSING_TAG}${siblings})`,
  );
  if (!markup.test(value.replace(QUOTED, ""))) return;
  throw new InboxError(
    "invalid",
    `${name} holds the markup of a tool call, so the arguments after it were lost, and nothing was saved. Call again with each argument on its own. If that markup is meant as text, put it in backticks.`,
  );
}

/**
 * Checks a call against the `names` of its tool's arguments. Returns a sentence for the result if some arguments are
 * unknown. Those do not fail the call, because some hosts add arguments of their own.
 */
export function checkArguments(args: Arguments, names: readonly string[]): string | undefined {
  for (const name of names) refuseLeakedMarkup(name, args[name], names);
  const unknown = Object.keys(args).filter((name) => !names.includes(name) && (args[name] ?? "") !== "");
  if (unknown.length === 0) return undefined;
  const quoted = joinUpTo(unknown.slice(0, 6).map((name) => quote(excerpt(name, 40))));
  return `Unknown, and so ignored: ${quoted}. The arguments are: ${names.join(", ") || "none"}.`;
}
