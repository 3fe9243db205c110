import { ignoreError } from "../debug.ts";
import { SECOND } from "../limits.ts";
import { createEventParser } from "./event-stream.ts";
import type { Network } from "./remote-api.ts";

/** Watches one of a server's feeds for changes, through its event stream. */

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 3 * SECOND;

/** The server writes at least every 15 s, so a longer silence is a dead connection, as after a laptop's sleep. */
const SILENCE_MS = 35 * SECOND;

type Revisions = Record<string, number>;

/**
 * Follows the server's event stream while there are watchers. Watchers are also called when the stream breaks or comes
 * back, and soon after a failed read, so that each reads again and shows whether the server is there.
 */
export function followEvents(network: Network, url: string, token: string, feed = "inbox") {
  const watchers = new Set<(key?: string) => void>();
  let disconnect: (() => void) | undefined;
  let pendingNotify: { cancel(): void } | undefined;

  function notifyWatchers(key?: string): void {
    for (const watcher of [...watchers]) watcher(key);
  }

  async function listen(controller: AbortController, onRevisions: (revisions?: Revisions) => void): Promise<void> {
    const watchdog = () => network.after(SILENCE_MS, () => controller.abort());
    const headers = { authorization: `Bearer ${token}` };
    let silence = watchdog();
    const parse = createEventParser();
    try {
      for await (const piece of network.stream(`${url}/api/events?feeds=${feed}`, headers, controller.signal)) {
        silence.cancel();
        silence = watchdog();
        const latest = parse(piece).findLast(({ name }) => name === feed || name === `${feed}-fault`);
        if (latest) onRevisions(latest.name === feed ? JSON.parse(latest.data) : undefined);
      }
    } finally {
      silence.cancel();
    }
  }

  function connect(pause: number): void {
    const controller = new AbortController();
    let known: Revisions | undefined;
    let isWanted = true;
    let retry: { cancel(): void } | undefined;
    disconnect = () => {
      isWanted = false;
      controller.abort();
      retry?.cancel();
    };

    /** Calls the watchers for each list that changed. No `revisions` means that the server cannot read its lists. */
    function compare(revisions?: Revisions): void {
      const before = known;
      known = revisions;
      if (!before || !revisions) notifyWatchers();
      else for (const key in { ...before, ...revisions }) if (before[key] !== revisions[key]) notifyWatchers(key);
    }

    void listen(controller, compare)
      .catch(ignoreError("follow the server's events"))
      .then(() => {
        if (!isWanted) return;
        const wait = known ? FIRST_PAUSE_MS : pause;
        // The pause is randomized, so that clients do not all reconnect at once after a restart.
        retry = network.after(wait * (0.5 + Math.random()), () => connect(Math.min(2 * wait, LONGEST_PAUSE_MS)));
        notifyWatchers();
      });
  }

  return {
    /** The stream's first event calls every watcher, so nothing that changes before it is missed. */
    async watch(onChange: (key?: string) => void): Promise<() => Promise<void>> {
      const watcher = (key?: string) => onChange(key);
      watchers.add(watcher);
      if (watchers.size === 1) connect(FIRST_PAUSE_MS);
      return async () => {
        if (!watchers.delete(watcher) || watchers.size > 0) return;
        disconnect?.();
        pendingNotify?.cancel();
      };
    },

    notifySoon(): void {
      pendingNotify?.cancel();
      if (watchers.size > 0) pendingNotify = network.after(LONGEST_PAUSE_MS, notifyWatchers);
    },
  };
}
