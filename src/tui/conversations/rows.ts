/** The rows that conversations give the full-screen inbox: waits, agents, and the lines that closed prompts leave. */
import type { ClosedPrompt, Conversation } from "../../inbox/conversations/conversation.ts";
import { hashOfPrompt, isDecided } from "../../inbox/conversations/prompt.ts";
import { projectName } from "../../inbox/view/names.ts";
import { nextQuestionOf } from "../../inbox/view/prompts.ts";
import { agentSearchTextOf, closedPromptSearchTextOf, waitSearchTextOf } from "../../inbox/view/search.ts";
import { type Wait, waitsIn } from "../../inbox/view/waits.ts";

/** With neither `wait` nor `closed`, it is the conversation's own row in the Agents tab. */
export interface ConversationRow {
  id: string;
  /** The project's name. */
  name: string;
  conversation: Conversation;
  wait?: Wait;
  closed?: ClosedPrompt;
  /** When it left its list. It stays on the screen for a moment if it was selected. */
  leftAt?: number;
  item?: undefined;
  fault?: undefined;
}

/** Caches `compute` for each object. Stores return the same objects for as long as nothing changes. */
function cached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

const hashOf = cached(hashOfPrompt);

export const agentRowOf = cached(
  (conversation: Conversation): ConversationRow => ({
    id: conversation.id,
    name: projectName(conversation.project.path),
    conversation,
  }),
);

/**
 * A prompt whose text has changed, or that has gone on to its next question, is another row. So the rules that keep a key
 * from landing on another row hold for it too.
 */
function waitRowIdOf({ id, prompt }: Wait): string {
  if (!prompt) return id;
  const question = nextQuestionOf(prompt)?.index ?? (prompt.questions?.length ?? 1) - 1;
  return `${id} ${hashOf(prompt)} ${question}`;
}

/** Changes whenever a prompt's card shows other text, so that reading a short card never counts for a long one. */
export const cardIdOf = ({ id, wait, leftAt }: ConversationRow): string =>
  wait?.prompt ? [id, leftAt !== undefined, isDecided(wait.prompt)].join() : id;

export const waitRowsIn = cached((conversations: readonly Conversation[]): ConversationRow[] =>
  waitsIn(conversations).map((wait) => ({ ...agentRowOf(wait.conversation), id: waitRowIdOf(wait), wait })),
);

export const closedRowsOf = cached((conversation: Conversation): ConversationRow[] =>
  conversation.closedPrompts.map((closed) => ({ ...agentRowOf(conversation), id: closed.id, closed })),
);

/** All of the row's searchable text, case-folded. */
export function conversationTextOf({ conversation, wait, closed }: ConversationRow): string {
  if (closed) return closedPromptSearchTextOf(conversation, closed);
  return wait ? waitSearchTextOf(wait) : agentSearchTextOf(conversation);
}
