/**
 * Submits the mod's prompts, and stops a turn for good. A prompt that is submitted mid-turn waits in the host's queue.
 * When the mod aborts that turn, the host starts a new one with the prompt, so that turn is aborted as well.
 */
import type { EngineInterface, TurnStartInput } from "claude-code";
import { ignoreError } from "../src/inbox/debug.ts";

type Submission = Parameters<EngineInterface["prompt"]["submit"]>[0];

/** The prompts that the host has not yet given to the model. */
const queued = new Set<Submission>();
/** Those that were queued when the person last asked to stop. */
let queuedAtStop: Submission[] = [];

/** Work for `runDetachedCalls`, and the function that wakes it. */
const detachedCalls: (() => void)[] = [];
let wakeRunner: (() => void) | undefined;

/**
 * Runs calls outside every later hook. Start it with the session. The host refuses a submit that descends from a hook
 * that holds the turn, even through a timer, and the poll that finds a message during a permission request does.
 */
export async function runDetachedCalls(): Promise<never> {
  for (;;) {
    for (const call of detachedCalls.splice(0)) call();
    await new Promise<void>((resolve) => {
      wakeRunner = resolve;
    });
  }
}

const detached = <Result>(call: () => Promise<Result>): Promise<Result> =>
  new Promise((resolve, reject) => {
    detachedCalls.push(() => void Promise.resolve().then(call).then(resolve, reject));
    wakeRunner?.();
  });

export async function submitPrompt($: EngineInterface, submission: Submission) {
  queued.add(submission);
  try {
    const result = await detached(() => $.prompt.submit(submission));
    if (result.drop !== undefined) queuedAtStop = queuedAtStop.filter((each) => each !== submission);
    return result;
  } finally {
    queued.delete(submission);
  }
}

export async function stopTurn($: EngineInterface, turnId: string): Promise<void> {
  queuedAtStop = [...queued];
  await $.turn.abort({ turnId });
}

/** Aborts a turn that only a stop has started. Its prompt stays in the conversation, for the next turn to read. */
export function abortIfStartedByStop($: EngineInterface, { text, turnId }: TurnStartInput): void {
  const index = queuedAtStop.findIndex((each) => text.includes(each.text));
  queuedAtStop = index < 0 ? [] : queuedAtStop.filter((each, at) => at > index && queued.has(each));
  if (index >= 0) void $.turn.abort({ turnId }).catch(ignoreError("abort the turn that a queued prompt started"));
}
