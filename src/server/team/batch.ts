/**
 * Returns a function that adds a job to the next batch. `work` runs on one batch at a time. A job never joins a run
 * that began before it came, so a shared read is as fresh as a read of its own.
 */
export function inBatches<Job, Result>(work: (jobs: Job[]) => Promise<Result>, most = Infinity) {
  let latest: { jobs: Job[]; result: Promise<Result> } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  return function join(job: Job): Promise<Result> {
    if (!latest || latest.jobs.length >= most) {
      const jobs: Job[] = [];
      const result = queue.then(() => {
        if (latest?.jobs === jobs) latest = undefined;
        return work(jobs);
      });
      // The callers get the failure through `result`.
      queue = result.catch(() => undefined);
      latest = { jobs, result };
    }
    latest.jobs.push(job);
    return latest.result;
  };
}
