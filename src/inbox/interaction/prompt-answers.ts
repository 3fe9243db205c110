/** Sends a surface's answers to hosts' prompts, and keeps its undo stack for them. */
import type { PersonAction } from "../conversations/action.ts";
import type { Conversation } from "../conversations/conversation.ts";
import { randomId } from "../conversations/hash.ts";
import { type Decision, hashOfPrompt, isComplete, type Prompt } from "../conversations/prompt.ts";
import { InboxError } from "../error.ts";
import { UNDO_MS } from "../limits.ts";
import { excerpt } from "../text.ts";
import { type Actions, countdownOf, isFinal, type UndoTerms } from "./actions.ts";

/** A prompt exactly as it was drawn. */
export interface ShownPrompt {
  conversation: Conversation;
  prompt: Prompt;
}

export interface PromptAnswersHost {
  dispatch(conversationId: string, action: PersonAction): Promise<unknown>;
  now(): number;
  /** Called when `isBusy` or `undoTerms` may have changed, other than by time passing. */
  onChange?(): void;
}

interface Step extends ShownPrompt {
  answerId: string;
  decision: Decision;
  sentAt: number;
  /** Whether the answer was stored. */
  stored: Promise<boolean>;
}

/** The action that answers exactly the prompt that was shown. A press is `undoable`, and a typed command is not. */
export const answerActionFor = (prompt: Prompt, decision: Decision, undoable = false) =>
  ({ type: "answer", id: randomId("a"), promptId: prompt.id, hash: hashOfPrompt(prompt), decision, undoable }) as const;

export class PromptAnswers {
  readonly #host: PromptAnswersHost;
  /** The latest last. One that can no longer be undone stays, so that an undo never skips it for an earlier action. */
  #steps: Step[] = [];
  readonly #busy = new Set<string>();

  constructor(host: PromptAnswersHost) {
    this.#host = host;
  }

  /** Whether an answer to the prompt with this id is on its way to the store. */
  isBusy(promptId: string): boolean {
    return this.#busy.has(promptId);
  }

  /** Stores the decision. The host gets it three seconds later: `promptReceiptOf` says when it has. */
  async answer({ conversation, prompt }: ShownPrompt, decision: Decision): Promise<void> {
    if (this.isBusy(prompt.id)) throw new InboxError("busy", "Your answer to that prompt is still being saved.");
    const action = answerActionFor(prompt, decision, true);
    this.#busy.add(prompt.id);
    const sending = this.#host.dispatch(conversation.id, action);
    const stored = sending.then(
      () => true,
      () => false,
    );
    const step = { conversation, prompt, decision, answerId: action.id, sentAt: this.#host.now(), stored };
    this.#steps.push(step);
    this.#host.onChange?.();
    const isStored = await stored;
    // An undo takes back all the answers to a prompt's questions, so they share one step.
    this.#steps = this.#steps.filter((each) => (each === step ? isStored : !isStored || each.prompt.id !== prompt.id));
    this.#busy.delete(prompt.id);
    this.#host.onChange?.();
    await sending;
  }

  /** Whether the surface's latest action was an answer to a prompt, so that its undo key belongs here. */
  isLaterThan(actions: Actions): boolean {
    return (this.#steps.at(-1)?.sentAt ?? -Infinity) > (actions.latestAt ?? -Infinity);
  }

  /** The time left to undo the answer given here to that prompt. Nothing once the host may have it. */
  undoTerms(promptId: string): UndoTerms | undefined {
    const step = this.#steps.findLast(({ prompt }) => prompt.id === promptId);
    if (!step) return undefined;
    return isComplete(step.prompt, step.decision)
      ? countdownOf(step.sentAt + UNDO_MS - this.#host.now())
      : { verb: "undo" };
  }

  /** Takes back the latest answer here, or the one to that prompt. Resolves with its prompt, decision and receipt. */
  async undo(promptId?: string): Promise<ShownPrompt & { decision: Decision; text: string }> {
    const step = this.#steps.findLast(({ prompt }) => prompt.id === (promptId ?? prompt.id));
    if (!step) throw new InboxError("not-found", "No prompt was answered here, so there is nothing to undo.");
    const { conversation, prompt, decision, answerId } = step;
    const position = this.#steps.indexOf(step);
    this.#steps.splice(position, 1);
    try {
      if (!(await step.stored))
        throw new InboxError("conflict", "That answer was not saved, so there is nothing to undo.");
      await this.#host.dispatch(conversation.id, { type: "undo-answer", promptId: prompt.id, answerId });
      return { conversation, prompt, decision, text: `Taken back: ${excerpt(prompt.title, 60)}` };
    } catch (error) {
      // After a failure that may pass, the next undo must try this step again.
      if (!isFinal(error)) this.#steps.splice(position, 0, step);
      throw error;
    } finally {
      this.#host.onChange?.();
    }
  }
}
