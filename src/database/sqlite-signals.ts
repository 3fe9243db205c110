import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { SECOND } from "../inbox/limits.ts";
import { watchFolder } from "../local/watch.ts";
import { channelOf, createWatchers } from "./watchers.ts";

/** A writer can die between its commit and its signal, so now and then everyone looks anyway. */
const LOOK_ANYWAY_MS = 15 * SECOND;

/** Signals as file events: one empty file for each channel, touched after the commit. */
export function fileSignals(folder: string) {
  const watchers = createWatchers();
  let stop: (() => void) | undefined;

  function start(): () => void {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const unwatch = watchFolder(folder, watchers.wake);
    const timer = setInterval(watchers.wake, LOOK_ANYWAY_MS);
    return () => {
      unwatch();
      clearInterval(timer);
    };
  }

  function touch(path: string): void {
    const now = Date.now() / SECOND;
    try {
      utimesSync(path, now, now);
    } catch {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(path, "", { mode: 0o600 });
    }
  }

  function close(): void {
    stop?.();
    stop = undefined;
  }

  return {
    close,
    send(topics: Iterable<string>): void {
      try {
        for (const topic of topics) touch(`${folder}/${channelOf(topic)}`);
      } catch {
        // The change is stored, so it must not be reported as a failure. The waiters find it at their next look.
      }
    },
    async watch(topic: string, onChange: () => void): Promise<() => void> {
      stop ??= start();
      const remove = watchers.add(topic, onChange);
      return () => {
        remove();
        if (watchers.isEmpty()) close();
      };
    },
  };
}
