/**
 * Runs `work` once at a time, on all the jobs that came while the last run was under way. No job is served by a run
 * that began before it came, so a shared read is as fresh as one of its own.
 */
export function inBatches<Job, Result>(work: (jobs: Job[]) => Promise<Result>, most = Infinity) {
  let latest: { jobs: Job[]; result: Promise<Result> } | undefined;
  let turn: Promise<unknown> = Promise.resolve();

  return function join(job: Job): Promise<Result> {
    if (!latest || latest.jobs.length >= most) {
      const jobs: Job[] = [];
      const result = turn.then(() => {
        if (latest?.jobs === jobs) latest = undefined;
        return work(jobs);
      });
      turn = result.catch(() => undefined);
      latest = { jobs, result };
    }
    latest.jobs.push(job);
    return latest.result;
  };
}
