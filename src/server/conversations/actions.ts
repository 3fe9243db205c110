import * as z from "zod";
import type { PersonAction, RingAction } from "../../inbox/conversations/action.ts";
import { isDecision } from "../../inbox/conversations/format.ts";
import type { Decision } from "../../inbox/conversations/prompt.ts";

/** Validates the actions that the person posts to a conversation. A host's own actions are never taken over HTTP. */

const id = z.string().min(1).max(256);

export const CONVERSATION_ACTION = z.object({
  action: z.discriminatedUnion("type", [
    z.object({
      type: z.literal("answer"),
      id,
      promptId: id,
      hash: id,
      decision: z.custom<Decision>(isDecision, "That is not a decision"),
      undoable: z.boolean().optional(),
    }),
    z.object({ type: z.literal("undo-answer"), promptId: id, answerId: id }),
    z.object({ type: z.literal("tell"), id, text: z.string() }),
    z
      .object({ type: z.literal("stop"), turnStartedAt: id.optional() })
      .transform(({ type, turnStartedAt }) => ({ type, turnStartedAt })),
    z.object({ type: z.literal("dismiss"), since: id }),
    z.object({ type: z.literal("ring"), promptId: id.optional() }),
  ]) satisfies z.ZodType<PersonAction | RingAction>,
});
