/**
 * Runs `work` when asked, never two at once. Those who ask during a run share the next one, so the promise is always
 * of a run that began after the asking.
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
