/** Finds the row for a link to a prompt or to a conversation. */

import type { Listed } from "../inbox/targets.ts";
import { allAgents, allClosedPrompts, allWaits } from "./listed.ts";
import { conversationsFault, reloadConversations } from "./records.ts";

/** The records are loaded again first: a page that a push has just woken may not have heard of the prompt yet. */
async function reload(): Promise<void> {
  await reloadConversations();
  if (conversationsFault.peek()) throw new Error(conversationsFault.peek());
}

/** The prompt's card in Waiting, or once it has closed its line in History. */
export async function findPrompt(id: string): Promise<Listed | undefined> {
  await reload();
  const open = allWaits.peek().find(({ wait }) => wait.id === id);
  return open ?? allClosedPrompts.peek().find(({ closedPrompt }) => closedPrompt.id === id);
}

/** What the conversation waits for, or else its card in Agents. */
export async function findAgent(id: string): Promise<Listed | undefined> {
  await reload();
  const waiting = allWaits.peek().find(({ wait, hasEnded }) => wait.conversation.id === id && !hasEnded);
  return waiting ?? allAgents.peek().find(({ agent }) => agent.id === id);
}
