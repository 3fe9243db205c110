/**
 * Runs `work` when asked, never two at once. Those who ask during a run share the next one, so the promise is always
 * of a run that began after the asking. `work` handles its own errors.
 */
export function serially(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let isQueued = false;
  return () => {
    if (isQueued) return last;
    isQueued = true;
    last = last.then(() => {
      isQueued = false;
      return work();
    });
    return last;
  };
}
