import { HOUR } from "../inbox/limits.ts";
import { serially } from "../inbox/serial.ts";

export interface Chore {
  nudge(): void;
  /** Resolves once the run that is under way has ended. */
  stop(): Promise<void>;
}

/** Work that runs when it is nudged and at the time that it last returned, never two at once. It handles its own errors. */
export function createChore(work: () => Promise<number | undefined>): Chore {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  const run = serially(async () => {
    if (isStopped) return;
    const next = await work();
    clearTimeout(timer);
    if (next === undefined || isStopped) return;
    timer = setTimeout(run, Math.min(Math.max(0, next - Date.now()) + 1, HOUR));
  });

  return {
    nudge: () => void run(),
    stop() {
      isStopped = true;
      clearTimeout(timer);
      return run();
    },
  };
}
