/** How a host starts this copy of agent-inbox. */
import { join } from "node:path";
import { InboxError } from "../../inbox/error.ts";
import { shellQuoted } from "../../inbox/text.ts";
import type { Installation } from "../../local/installation.ts";
import { isTemporary, nodeCommandOf } from "./node-command.ts";

/** Both are full paths, because an app that was started from a dock has no shell's PATH. */
export interface Launch {
  /** The words that start Node. */
  node: string[];
  launcher: string;
}

export const launchOf = ({ root }: Installation): Launch => ({
  node: nodeCommandOf(process.execPath, root),
  launcher: join(root, "launcher", "agent-inbox.cjs"),
});

/** Quotes a path for the person's shell, if it needs that. */
export function shellWord(word: string): string {
  if (process.platform === "win32") return /^[\w:\\/.@+-]+$/.test(word) ? word.replaceAll("\\", "/") : `"${word}"`;
  return shellQuoted(word);
}

export function requirePermanentInstall({ root }: Installation): void {
  if (!isTemporary(root)) return;
  throw new InboxError(
    "invalid",
    `This copy is in a package runner's cache, which can be emptied at any time. Run "npm install -g --install-links ${shellWord(root)}", then "agent-inbox setup".`,
  );
}
