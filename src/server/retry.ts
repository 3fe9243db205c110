import { SECOND } from "../inbox/limits.ts";
import { type BackgroundJob, createBackgroundJob } from "../local/background-job.ts";
import type { Server } from "./context.ts";

/** Background jobs that retry after a failure. */

export const RETRY_MS = 2 * SECOND;

/** Creates a background job that runs again soon after a failure. Only the first of consecutive failures is reported. */
export function createRetryingJob({ report }: Server, work: () => Promise<number | undefined>): BackgroundJob {
  let isFailing = false;
  return createBackgroundJob(async () => {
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
