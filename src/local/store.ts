import { homedir } from "node:os";
import { resolve } from "node:path";
import { createFileStore, inboxFolder, keyOfFile } from "../inbox/file-store.ts";
import { SECOND } from "../inbox/limits.ts";
import { type Location, locate } from "../inbox/project.ts";
import type { LiveStore } from "../inbox/store.ts";
import { nodeDisk } from "./disk.ts";
import { watchFolder } from "./watch.ts";

const PATIENCE_MS = 30 * SECOND;

export const localFolder = (env = process.env): string => inboxFolder(env.AGENT_INBOX_DIR, homedir());

/** The inbox files on this machine. */
export function openLocalStore(folder = localFolder()): LiveStore {
  return {
    ...createFileStore(nodeDisk, folder, PATIENCE_MS),
    async watch(onChange) {
      const stop = watchFolder(folder, (name) => {
        const key = name && keyOfFile(name);
        if (name === undefined || key) onChange(key);
      });
      return async () => stop();
    },
  };
}

export const locateFolder = (folder: string): Promise<Location> => locate(nodeDisk, resolve(folder));
