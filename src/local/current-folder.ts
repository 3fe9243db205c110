import { realpathSync } from "node:fs";
import { debugError } from "../inbox/debug.ts";
import { InboxError } from "../inbox/error.ts";

/**
 * The process's working folder: where it is now if it has been moved, and where it was if it has been removed.
 * `process.cwd()` keeps its first answer after a move, and throws in a folder that was removed before it was asked.
 */
export function currentFolder(): string {
  try {
    const asStarted = process.cwd();
    // On Windows a folder in use cannot be moved, and a mapped drive would come back under another spelling.
    return process.platform === "win32" ? asStarted : (realPathHere() ?? asStarted);
  } catch (cause) {
    if (process.env.PWD) return process.env.PWD;
    throw new InboxError("not-found", "The working folder has been removed. Start again in the project's folder.", {
      cause,
    });
  }
}

function realPathHere(): string | undefined {
  try {
    return realpathSync.native(".");
  } catch (error) {
    return debugError("find the working folder", error);
  }
}
