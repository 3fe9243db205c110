import { ignoreError } from "../inbox/debug.ts";
import type { EventFeed, Server } from "./context.ts";
import { createRetryingJob } from "./retry.ts";

/** Passes each feed's changes on to the open event streams. */

/** Is called with a feed's revisions as JSON, or with nothing while the feed cannot be read. */
type Listener = (revisions?: string) => void;

/** Returns a function that subscribes to a feed. All streams of one feed and team share one watcher and one read. */
export function createBroadcast(server: Server) {
  const channels = new Map<string, ReturnType<typeof open>>();

  function open(feed: EventFeed, team: string) {
    const listeners = new Set<Listener>();
    let latest: string | undefined;

    const job = createRetryingJob(server, async () => {
      try {
        const revisions = JSON.stringify(await feed.revisions(server, team));
        if (revisions !== latest) for (const listener of listeners) listener(revisions);
        latest = revisions;
        return undefined;
      } catch (error) {
        latest = undefined;
        for (const listener of listeners) listener();
        throw error;
      }
    });

    const watching = feed.watch(server, team, job.trigger);
    // `listen` reports a failure to watch.
    watching.then(job.trigger, () => undefined);
    function close(): void {
      void job.stop();
      watching.then((stop) => stop()).catch(ignoreError("stop watching a feed"));
    }
    return { listeners, watching, close, latest: () => latest };
  }

  /** Calls `listener` with the feed's revisions as JSON: now, and at each change until `signal` aborts. */
  return async function listen(feed: EventFeed, team: string, listener: Listener, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const name = `${feed.name}:${team}`;
    const channel = channels.get(name) ?? open(feed, team);
    channels.set(name, channel);
    channel.listeners.add(listener);
    signal.addEventListener("abort", () => {
      channel.listeners.delete(listener);
      if (channel.listeners.size > 0) return;
      channels.delete(name);
      channel.close();
    });
    const latest = channel.latest();
    if (latest !== undefined) listener(latest);
    await channel.watching;
  };
}
