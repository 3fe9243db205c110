import { SECOND } from "../inbox/limits.ts";
import type { Feed, Server } from "./context.ts";

const RETRY_MS = 2 * SECOND;

/** Given nothing, the feed cannot be read just now. */
type Listener = (revisions?: string) => void;

/** One watcher and one look for each feed and team, however many streams listen. */
export function createBroadcast(server: Server) {
  const channels = new Map<string, ReturnType<typeof open>>();

  function open(feed: Feed, team: string) {
    const listeners = new Set<Listener>();
    let latest: string | undefined;
    let isFailing = false;
    let isLooking = false;
    let isBehind = false;

    async function look(): Promise<void> {
      isBehind = true;
      if (isLooking) return;
      isLooking = true;
      try {
        while (isBehind && listeners.size > 0) {
          isBehind = false;
          const revisions = JSON.stringify(await feed.revisions(server, team));
          if (revisions !== latest) for (const listener of listeners) listener(revisions);
          latest = revisions;
          isFailing = false;
        }
      } catch (error) {
        latest = undefined;
        for (const listener of listeners) listener();
        if (!isFailing) server.report(error);
        isFailing = true;
        setTimeout(look, RETRY_MS).unref();
      }
      isLooking = false;
    }

    const watching = feed.watch(server, team, look);
    watching.then(look, () => undefined);
    return { listeners, watching, latest: () => latest };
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
      channel.watching.then((stop) => stop()).catch(() => undefined);
    });
    const latest = channel.latest();
    if (latest !== undefined) listener(latest);
    await channel.watching;
  };
}
