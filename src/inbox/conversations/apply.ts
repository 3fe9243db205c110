import type { Actor } from "../actor.ts";
import { InboxError } from "../error.ts";
import { isoOf } from "../item.ts";
import { type ConversationAction, describeAction, isPersonAction, type RingAction } from "./action.ts";
import type { Conversation } from "./conversation.ts";
import { applyHostAction, withPrompt } from "./host-actions.ts";
import { applyPersonAction } from "./person-actions.ts";

/**
 * The one reducer for a conversation's record. It is pure, decides who may do what, and does all of an action or throws
 * an InboxError. It returns the very object that went in when nothing changes, and nothing when the record should go.
 * `current` is the same record with liveness.ts applied, which is what the person's actions are checked against.
 */
export function applyToConversation(
  stored: Conversation | undefined,
  current: Conversation | undefined,
  action: ConversationAction,
  actor: Pick<Actor, "role">,
  now: number,
): Conversation | undefined {
  if (action.type === "ring") return stored && ring(stored, action, now);
  if (!isPersonAction(action)) {
    if (actor.role === "agent") return applyHostAction(stored, current, action, now);
    throw new InboxError("forbidden", "Only a conversation's own host writes its record.");
  }
  if (actor.role !== "person") {
    throw new InboxError("forbidden", `Only the user can ${describeAction(action)}, in person. Ask them to.`);
  }
  if (!stored || !current) throw new InboxError("not-found", "That agent has exited. Look at the list again.");
  return applyPersonAction(stored, current, action, now);
}

function ring(record: Conversation, { promptId }: RingAction, now: number): Conversation {
  const rungAt = isoOf(now);
  if (promptId === undefined) return record.state === "failed" && !record.rungAt ? { ...record, rungAt } : record;
  const prompt = record.prompts.find(({ id }) => id === promptId);
  return prompt && !prompt.rungAt ? withPrompt(record, { ...prompt, rungAt }) : record;
}
