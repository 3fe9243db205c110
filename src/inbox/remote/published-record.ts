import { type Conversation, stateOnly } from "../conversations/conversation.ts";
import { shortHash } from "../conversations/hash.ts";
import type { Project } from "../project.ts";

/** Decides what leaves this machine of a conversation's record. */

/** The most characters of records in one request. At three bytes each, they stay under the server's 1 MiB. */
export const REQUEST_CHARACTERS = 300_000;

const TOO_LONG = "It is too long to send to the server in full.";

export interface PublishedRecord {
  record: Conversation;
  /** Leaves out `updatedAt`, which some adapters change every few seconds. */
  revision: string;
  characters: number;
}

const sizeOf = (value: object): number => JSON.stringify(value).length;

/** The record with no process and no tmux pane. Prompts that would not fit in a request lose their text. */
function withContent({ process, adapter, tmux, aliveUntil, server, ...record }: Conversation): Conversation {
  let room = REQUEST_CHARACTERS - sizeOf({ ...record, prompts: [] });
  const prompts = record.prompts.map(({ process, ...whole }) => {
    const cut = { ...whole, text: whole.title, questions: undefined, unanswerableReason: TOO_LONG };
    const prompt = sizeOf(whole) < room - record.prompts.length * sizeOf(cut) ? whole : cut;
    room -= sizeOf(prompt);
    return prompt;
  });
  return room > 0 ? { ...record, prompts } : stateOnly({ ...record, prompts });
}

/** `project` is the server's name for the conversation's project. */
export function publishedRecord(conversation: Conversation, project: Project, hasControl: boolean): PublishedRecord {
  const shown = hasControl && !conversation.fault ? withContent(conversation) : stateOnly(conversation);
  const record = { ...shown, project: { key: project.key, path: project.path }, aliveUntil: undefined };
  const text = JSON.stringify({ ...record, updatedAt: undefined });
  return { record, revision: shortHash(text), characters: text.length };
}
