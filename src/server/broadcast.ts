import type { Feed, Server } from "./context.ts";
import { createRetryingJob } from "./retry.ts";

/** Given nothing, the feed cannot be read just now. */
type Listener = (revisions?: string) => void;

/** One watcher and one look for each feed and team, however many streams listen. */
export function createBroadcast(server: Server) {
  const channels = new Map<string, ReturnType<typeof open>>();

  function open(feed: Feed, team: string) {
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
    watching.then(job.trigger, () => undefined);
    function close(): void {
      void job.stop();
      watching.then((stop) => stop()).catch(() => undefined);
    }
    return { listeners, watching, close, latest: () => latest };
  }

  /** Calls `listener` with the feed's revisions as JSON: now, and at each change until `signal` aborts. */
  return async function listen(feed: Feed, team: string, listener: Listener, signal: AbortSignal): Promise<void> {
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
