/**
 * Lets a hook wait for longer than the ten seconds that the host gives it. The host does not count the time for which one
 * of the hook's `$` calls is in flight, unless that call is a sleep. So the hook reads a key of the plugin's store, and a
 * second hook, which has its own ten seconds, delays that read. This needs no process, so it works in every host.
 */
import type { EngineInterface, On } from "claude-code";
import { ignoreError } from "../src/inbox/debug.ts";
import { SECOND } from "../src/inbox/limits.ts";

const DELAYED_KEY = "delayed-read";
const DELAY_MS = 5 * SECOND;

/** What a hook keeps of its own time, to end tidily. */
const RESERVE_MS = 2 * SECOND;

export function serveDelayedReads(on: On): void {
  on("store.get", { key: DELAYED_KEY }, async ($, _, next) => {
    // The sleep rejects when the waiting hook has ended.
    await $.clock.sleep(DELAY_MS, { signal: next.signal }).catch(() => undefined);
    return { value: true };
  });
}

/** Resolves as `work` does. If the host does not delay the read, it resolves with nothing before the hook's time is up. */
export async function holdHook<T>(
  $: EngineInterface,
  work: Promise<T>,
  remainingMs: () => number,
): Promise<T | undefined> {
  let isOver = false;
  async function keepReading(): Promise<undefined> {
    while (!isOver && remainingMs() > RESERVE_MS) {
      const wasDelayed = await $.store.get(DELAYED_KEY).catch(ignoreError("hold a hook"));
      if (!wasDelayed && !isOver) await $.clock.sleep(RESERVE_MS / 4);
    }
  }
  try {
    return await Promise.race([work, keepReading()]);
  } finally {
    isOver = true;
  }
}
