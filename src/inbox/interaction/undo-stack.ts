/** One surface's undo stack, which its actions on items and its answers to prompts share. */
import { InboxError } from "../error.ts";
import { UNDO_MS } from "../limits.ts";
import { KEYS } from "../view/offers.ts";

export interface UndoStep {
  kind: "item" | "prompt";
  /** The id of that item or prompt. */
  id: string;
  /** Its name in a refusal. */
  subject: string;
}

export const UNDO_OF_IGNORED_KEY = `Your last key did nothing. To undo the one before it, press ${KEYS.undo} again.`;

/** Whether trying again is pointless. It goes by the code alone, because the web inbox has its own class of errors. */
const isFinal = (error: unknown): boolean =>
  error instanceof Error && "code" in error && (error.code === "conflict" || error.code === "not-found");

/**
 * An undo is meant for the last thing that the person did. If that failed, was ignored or cannot be undone, the next
 * undo is refused, so that it never takes back the action before.
 */
export class UndoStack {
  /** The latest last, in the order of the presses and not of the store's replies. */
  #steps: UndoStep[] = [];
  /** Why the next undo must take nothing back. */
  #refusal: string | undefined;
  #ignoredKeyAt: number | undefined;
  #lastAcceptedKey: string | undefined;

  get latest(): UndoStep | undefined {
    return this.#steps.at(-1);
  }

  /** The steps of one kind, the latest last. With `id`, only those on that item or prompt. */
  stepsOf<Step extends UndoStep>(kind: Step["kind"], id?: string): Step[] {
    return this.#steps.filter((step): step is Step => step.kind === kind && step.id === (id ?? step.id));
  }

  /** Adds an action as soon as it is pressed. Follow it with `confirm` or `fail`. */
  push(step: UndoStep): void {
    this.clearRefusals();
    this.#steps.push(step);
  }

  /** Records that the step was stored. It replaces the earlier steps on its item or prompt. */
  confirm(step: UndoStep): void {
    this.#steps = this.#steps.filter((each) => each === step || each.id !== step.id);
  }

  /** Records that the step was not stored, or not known to be. */
  fail(step: UndoStep): void {
    if (this.latest === step) this.refuseNextUndo(unconfirmedTextOf(step));
    this.#steps = this.#steps.filter((each) => each !== step);
  }

  /** Drops the steps on an item or a prompt. */
  forget(id: string): void {
    this.#steps = this.#steps.filter((step) => step.id !== id);
  }

  /** Call it after an action that cannot be undone, such as a message. `reason` is a sentence. */
  refuseNextUndo(reason: string): void {
    this.#refusal = reason;
  }

  /** Call it when the person has done something newer than whatever failed or was ignored. */
  clearRefusals(): void {
    this.#refusal = undefined;
    this.#ignoredKeyAt = undefined;
  }

  /** Records whether a key for the selected row acted, or was ignored. */
  recordKey(key: string, isAccepted: boolean, now: number): void {
    // The same key twice is a bounce, and an undo after it is meant for the first press.
    this.#ignoredKeyAt = isAccepted || key === this.#lastAcceptedKey ? undefined : now;
    if (isAccepted) this.#lastAcceptedKey = key;
  }

  /** Whether an undo now is meant for a key that was ignored. It is true once for each such key. */
  takeIgnoredKey(now: number): boolean {
    const isRecent = this.#ignoredKeyAt !== undefined && now - this.#ignoredKeyAt < UNDO_MS;
    this.#ignoredKeyAt = undefined;
    return isRecent;
  }

  /** Throws, once, if an undo that names no item or prompt must take nothing back now. */
  requireUndoAllowed(now: number): void {
    if (this.takeIgnoredKey(now)) throw new InboxError("conflict", UNDO_OF_IGNORED_KEY);
    const refusal = this.#refusal;
    this.clearRefusals();
    if (refusal) throw this.#refusalError(refusal);
  }

  /** The error for an undo of a step that turned out not to be stored. */
  unconfirmedError(step: UndoStep): InboxError {
    return this.#refusalError(unconfirmedTextOf(step));
  }

  /** Removes the step while `undo` runs. After a failure that may pass it is put back, so the next undo tries it again. */
  async takeBack<Result>(step: UndoStep, undo: () => Promise<Result>): Promise<Result> {
    const position = this.#steps.indexOf(step);
    this.#refusal = undefined;
    this.#steps.splice(position, 1);
    try {
      return await undo();
    } catch (error) {
      if (!isFinal(error)) this.#steps.splice(position, 0, step);
      throw error;
    }
  }

  #refusalError(reason: string): InboxError {
    const next = this.#steps.length > 0 ? " Undo again to take back the action before it." : "";
    return new InboxError("conflict", reason + next);
  }
}

const unconfirmedTextOf = ({ subject }: UndoStep): string => `${subject} was not confirmed, so nothing was undone.`;
