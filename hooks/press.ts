import type { EngineInterface } from "claude-code";
import { messageOf } from "../src/inbox/error.ts";
import type { Action } from "../src/inbox/rules/action.ts";
import { type Caller, dispatch } from "../src/inbox/store.ts";
import { refresh } from "./refresh.ts";
import { callerAs } from "./session.ts";

/** Does what a press asks for, as the person. Resolves with the refusal, if there was one. */
export async function asPerson(
  $: EngineInterface,
  work: (caller: Caller) => Promise<unknown>,
): Promise<string | undefined> {
  try {
    await work(await callerAs($, "person"));
    return undefined;
  } catch (error) {
    return messageOf(error);
  } finally {
    await refresh($);
  }
}

export function press($: EngineInterface, action: Action): Promise<string | undefined> {
  return asPerson($, (caller) => dispatch(caller, action));
}

/** Sends a prompt as soon as the running hook is over; the host refuses one from inside a command. */
export function submitPrompt($: EngineInterface, text: string): void {
  $.clock.after(0, () => {
    void $.prompt
      .submit({ text, wait: false })
      .then(({ drop }) => drop, messageOf)
      .then((refusal) => refusal && $.ui.toast(`Not sent: ${refusal}`));
  });
}
