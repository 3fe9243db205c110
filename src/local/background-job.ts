/** Runs a job in the background, on request and at times that it chooses, never twice at once. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { HOUR } from "../inbox/limits.ts";
import { serially } from "../inbox/serial.ts";

export interface BackgroundJob {
  /** Asks for a run. All requests that come before it starts share that run. */
  trigger(): void;
  /** Stops the job, and resolves once the current run has ended. */
  stop(): Promise<void>;
}

/**
 * Creates a job that runs `work` when it is triggered, and again at the time that `work` returns. Runs never overlap.
 * `work` must handle its own errors.
 */
export function createBackgroundJob(work: () => Promise<number | undefined>): BackgroundJob {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  const run = serially(async () => {
    // The file store never yields to the event loop. Without this wait, a burst of file events would cause one run for
    // each event, and block the process until all of them were done.
    await nextTurn();
    if (isStopped) return;
    const next = await work();
    clearTimeout(timer);
    if (next === undefined || isStopped) return;
    timer = setTimeout(run, Math.min(Math.max(0, next - Date.now()) + 1, HOUR));
  });

  return {
    trigger: () => void run(),
    stop() {
      isStopped = true;
      clearTimeout(timer);
      return run();
    },
  };
}
