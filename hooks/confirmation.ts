/**
 * Asks for the `y` that `/inbox allow` needs. It is typed as the next command, `/inbox y`, because that comes with its
 * origin, and works on every surface. The host's own question dialog is a tool call, which any hook may answer.
 */
import type { CommandReply } from "../commands/reply.ts";
import { InboxError } from "../src/inbox/error.ts";
import { MINUTE } from "../src/inbox/limits.ts";

const ANSWER_MS = 5 * MINUTE;

/** The host draws at most 100,000 characters at once, counting more than the text. */
const LONGEST_SHOWN = 50_000;

type Confirmation = NonNullable<CommandReply["confirmation"]>;

let asked: { confirmation: Confirmation; at: number } | undefined;

/** The reply with its question at the end. It refuses one that the host might cut short. */
export function withQuestion(reply: CommandReply): CommandReply {
  const { text, confirmation } = reply;
  if (!confirmation) return reply;
  if (text.length > LONGEST_SHOWN) {
    throw new InboxError("limit", "That is too long to show here in full. Go to its agent, or allow it in a shell.");
  }
  return { ...reply, text: `${text}\n\n${confirmation.question} If so, type \`/inbox y\`.` };
}

/** Call it once the person has been shown all of the reply. */
export function awaitAnswer({ confirmation }: CommandReply): void {
  asked = confirmation && { confirmation, at: Date.now() };
}

/** Ends the open question, as each of the person's commands does. If `typed` is a yes or a no, resolves with the reply. */
export async function answerQuestion(typed: string): Promise<CommandReply | undefined> {
  const open = asked && Math.abs(Date.now() - asked.at) < ANSWER_MS ? asked.confirmation : undefined;
  asked = undefined;
  if (/^no?$/i.test(typed.trim())) return { text: "Nothing was changed." };
  if (!/^y(?:es)?$/i.test(typed.trim())) return undefined;
  if (open) return open.proceed();
  throw new InboxError("invalid", "Nothing is waiting for a y. Type `/inbox allow` and the prompt's id first.");
}
