import { InboxError } from "../src/inbox/error.ts";
import type { Caller } from "../src/inbox/store.ts";
import { parseTarget, startsWithNumber } from "./grammar.ts";
import type { CommandReply } from "./reply.ts";
import type { ReplyFormat } from "./reply-format.ts";
import { type InboxVerbName, VERBS } from "./verbs.ts";

/** The slash commands that hosts register, and the routing of each to its verb. */

const commandFor = (name: InboxVerbName) => ({
  name,
  description: VERBS[name].summary,
  argumentHint: VERBS[name].takes,
});

/** The commands that a host registers. Every other verb follows `/inbox`. */
export const SLASH_COMMANDS = [
  {
    name: "inbox",
    description: "See and answer what agents are waiting on you for",
    argumentHint: "[list | all | history | <n> | add | drop | snooze | reopen | undo | help]",
  },
  commandFor("done"),
  commandFor("answer"),
  commandFor("explain"),
] as const;

const isVerb = (word: string): word is InboxVerbName => Object.hasOwn(VERBS, word);

const helpText = (format: ReplyFormat): string =>
  Object.entries(VERBS)
    .map(([name, { takes, summary }]) => `${format.ownCommand(`${name} ${takes}`.trim())}: ${summary}`)
    .join("\n");

/** Parses the number in `/inbox secret 3`. It refuses any words after it, which may be the secret itself. */
export function secretNamedIn(typed: string): number {
  const { n, words } = parseTarget(typed, "/inbox secret 3");
  if (words) throw new InboxError("invalid", `A value typed here is shown. Type /inbox secret ${n} alone.`);
  return n;
}

/** Runs a slash command. A bare `/inbox` lists; a host with a pane or a picker opens that instead. */
export async function runSlash(
  caller: Caller,
  command: string,
  typed: string,
  format: ReplyFormat,
): Promise<CommandReply> {
  if (isVerb(command)) return VERBS[command].run(caller, typed, format);
  const [, word = "", rest = ""] = /^\s*(\S*)\s*(.*)$/s.exec(typed) ?? [];
  if (startsWithNumber(word)) return VERBS.show.run(caller, typed, format);
  const verb = word.toLowerCase().replace(/^reply$/, "answer") || "list";
  if (verb === "secret") return VERBS.show.run(caller, String(secretNamedIn(rest)), format);
  if (isVerb(verb)) return VERBS[verb].run(caller, rest, format);
  if (/^(?:-{0,2}help|-h|\?)$/.test(verb)) return { text: helpText(format) };
  throw new InboxError(
    "invalid",
    `/inbox has no such verb. It takes an item's number, help, or ${Object.keys(VERBS).join(", ")}.`,
  );
}
