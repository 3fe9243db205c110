/**
 * Wraps `work` so that its runs never overlap. All calls made during a run share the next run, so each call resolves
 * after a run that began later than the call.
 */
export function serially(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let isQueued = false;
  function run(): Promise<void> {
    isQueued = false;
    return work();
  }
  return () => {
    if (!isQueued) last = last.then(run, run);
    isQueued = true;
    return last;
  };
}
