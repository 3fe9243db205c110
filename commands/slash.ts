import { InboxError } from "../src/inbox/error.ts";
import type { Caller } from "../src/inbox/store.ts";
import type { Dialect } from "./dialect.ts";
import { parseTarget, startsWithNumber } from "./grammar.ts";
import { type Reply, VERBS, type VerbName } from "./verbs.ts";

const own = (name: VerbName) => ({ name, description: VERBS[name].summary, argumentHint: VERBS[name].takes });

/** The commands that a host registers. Every other verb follows `/inbox`. */
export const SLASH_COMMANDS = [
  {
    name: "inbox",
    description: "See and answer what agents are waiting on you for",
    argumentHint: "[list | all | history | <n> | add | drop | snooze | reopen | undo | help]",
  },
  own("done"),
  own("answer"),
  own("explain"),
] as const;

const isVerb = (word: string): word is VerbName => Object.hasOwn(VERBS, word);

const helpText = (say: Dialect): string =>
  Object.entries(VERBS)
    .map(([name, { takes, summary }]) => `${say.spell(`${name} ${takes}`.trim())}: ${summary}`)
    .join("\n");

/** The number in `/inbox secret 3`. Where there is no masked field, that shows the item, which says where there is one. */
export function secretNamedIn(typed: string): number {
  const { n, words } = parseTarget(typed, "/inbox secret 3");
  if (words) throw new InboxError("invalid", `A value typed here is shown. Type /inbox secret ${n} alone.`);
  return n;
}

/** Runs a slash command. A bare `/inbox` lists; a host with a pane or a picker opens that instead. */
export async function runSlash(caller: Caller, command: string, typed: string, say: Dialect): Promise<Reply> {
  if (isVerb(command)) return VERBS[command].run(caller, typed, say);
  const [, word = "", rest = ""] = /^\s*(\S*)\s*(.*)$/s.exec(typed) ?? [];
  if (startsWithNumber(word)) return VERBS.show.run(caller, typed, say);
  const verb = word.toLowerCase().replace(/^reply$/, "answer") || "list";
  if (verb === "secret") return VERBS.show.run(caller, String(secretNamedIn(rest)), say);
  if (isVerb(verb)) return VERBS[verb].run(caller, rest, say);
  if (/^(?:-{0,2}help|-h|\?)$/.test(verb)) return { text: helpText(say) };
  throw new InboxError(
    "invalid",
    `/inbox has no such verb. It takes an item's number, help, or ${Object.keys(VERBS).join(", ")}.`,
  );
}
