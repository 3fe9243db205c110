import { setImmediate as nextTurn } from "node:timers/promises";
import { SECOND } from "../inbox/limits.ts";
import { type Chore, createChore } from "../local/chore.ts";
import type { Server } from "./context.ts";

export const RETRY_MS = 2 * SECOND;

/** A chore that runs again soon after a failure. A run of failures is reported once. */
export function retryingChore({ report }: Server, work: () => Promise<number | undefined>): Chore {
  let isFailing = false;
  return createChore(async () => {
    // The file store never yields. Without this, a burst of file events would run `work` once for each, and block requests.
    await nextTurn();
    try {
      const next = await work();
      isFailing = false;
      return next;
    } catch (error) {
      if (!isFailing) report(error);
      isFailing = true;
      return Date.now() + RETRY_MS;
    }
  });
}
