/** Tells a fault in one request from a source that is down or refuses the token altogether. */
import type { SyncLease } from "./lease.ts";
import { isSourceError, SourceError } from "./source-error.ts";

/**
 * Returns a function to call after a request has failed. It throws if the source is down or refuses the token for
 * everything: an outage, a lock-out or a missing scope gives the same status as a fault in that one request.
 * The source is asked once, however often the function is called.
 */
export function createSourceCheck({ source, session, name }: SyncLease): () => Promise<unknown> {
  let check: Promise<unknown> | undefined;
  return () =>
    (check ??= source.identify(session.call).catch((error) => {
      if (!isSourceError(error, "refused", "missing")) throw error;
      throw new SourceError(name, { ...error.problem, kind: "denied" });
    }));
}
