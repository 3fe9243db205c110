import { SECOND } from "../../inbox/limits.ts";
import type { Server } from "../context.ts";

export const RETRY_MS = 2 * SECOND;

/**
 * Work that runs when it is nudged and at the time that it last returned, never two at once. After a failure it runs
 * again soon, and a run of failures is reported once.
 */
export function createChore({ report }: Server, work: () => Promise<number | undefined>) {
  let turn = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let isQueued = false;
  let isFailing = false;
  let isStopped = false;

  async function run(): Promise<void> {
    isQueued = false;
    if (isStopped) return;
    let next: number | undefined;
    try {
      next = await work();
      isFailing = false;
    } catch (error) {
      if (!isFailing) report(error);
      isFailing = true;
      next = Date.now() + RETRY_MS;
    }
    clearTimeout(timer);
    if (next !== undefined) timer = setTimeout(nudge, Math.min(Math.max(0, next - Date.now()) + 1, 2 ** 30)).unref();
  }

  function nudge(): void {
    if (isQueued) return;
    isQueued = true;
    turn = turn.then(run);
  }

  nudge();
  return {
    nudge,
    stop(): Promise<void> {
      isStopped = true;
      return turn;
    },
  };
}
