/** The types of the inbox's rows, each with its project: an item, a wait, an agent or a closed prompt. */

import type { ClosedPrompt, Conversation } from "../../inbox/conversations/conversation.ts";
import type { Target } from "../../inbox/interaction/actions.ts";
import type { Project } from "../../inbox/project.ts";
import type { Wait } from "../../inbox/view/waits.ts";

export interface WaitTarget {
  project: Project;
  wait: Wait;
  /** The prompt has closed, or the turn has been seen or followed by another. `wait` is as it last was. */
  hasEnded?: boolean;
}

export interface AgentTarget {
  project: Project;
  agent: Conversation;
  /** It has exited or been dismissed. `agent` is as it last was. */
  hasEnded?: boolean;
}

export interface ClosedPromptTarget {
  project: Project;
  conversation: Conversation;
  closedPrompt: ClosedPrompt;
}

export type Listed = Target | WaitTarget | AgentTarget | ClosedPromptTarget;

/** The item, wait, conversation or closed prompt itself. */
export function subjectIn(listed: Listed): { id: string } {
  if ("item" in listed) return listed.item;
  if ("wait" in listed) return listed.wait;
  return "agent" in listed ? listed.agent : listed.closedPrompt;
}

export const idOf = (listed: Listed): string => subjectIn(listed).id;

/** Whether it holds up an agent. */
export const isBlocking = (listed: Listed): boolean =>
  "item" in listed ? listed.item.blocking : "wait" in listed && listed.wait.label !== "finished";

/** The item or the closed prompt, for when it was closed. */
export const closingOf = (listed: Listed): { closedAt?: string; orderOffsetMs?: number } =>
  "item" in listed ? listed.item : "closedPrompt" in listed ? listed.closedPrompt : {};
