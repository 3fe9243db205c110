import { existsSync, type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import { hasCode } from "./disk.ts";

/** How often to look when the system will not give us a watcher, as when its limit on them has been reached. */
const RETRY_MS = 1000;

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

/**
 * Calls `onChange` with the name of whatever changes in one flat folder, or with none when anything may have.
 * The folder may be missing, or deleted and made again: then its nearest ancestor is watched until it appears.
 */
export function watchFolder(folder: string, onChange: (name?: string) => void): () => void {
  let watcher: FSWatcher | undefined;
  let retry: NodeJS.Timeout | undefined;

  function stop(): void {
    watcher?.close();
    clearTimeout(retry);
  }

  function restart(): void {
    start();
    onChange();
  }

  function start(): void {
    stop();
    const watched = nearestExisting(folder);
    try {
      watcher = watch(watched, (_, name) => {
        const isAboutWatched = name === null || name === basename(watched);
        if (isAboutWatched || (watched !== folder && nearestExisting(folder) !== watched)) restart();
        else if (watched === folder) onChange(name);
      }).on("error", restart);
      if (nearestExisting(folder) !== watched) start();
    } catch (error) {
      retry = setTimeout(restart, hasCode(error, "ENOENT") ? 0 : RETRY_MS);
    }
  }

  start();
  return stop;
}
