import { realpathSync } from "node:fs";
import { join } from "node:path";
import { InboxError } from "../../inbox/error.ts";
import { shellQuoted } from "../../inbox/text.ts";
import type { Installation } from "../../local/installation.ts";
import { onPath } from "../../local/programs.ts";

/** Node and our launcher by their full paths, because an app that was started from a dock has no shell's PATH. */
export type Launch = [node: string, launcher: string];

/** Where npx, pnpm dlx, yarn dlx and bunx unpack a package, and where fnm links Node for one shell. */
const FLEETING = /[\\/](?:_npx|dlx|dlx-\w+|bunx-[^\\/]+|fnm_multishells)[\\/]/;

export { onPath };

export const isFleeting = (path: string): boolean => FLEETING.test(path);

export function shellWord(word: string): string {
  if (process.platform === "win32") return /^[\w:\\/.@+-]+$/.test(word) ? word.replaceAll("\\", "/") : `"${word}"`;
  return shellQuoted(word);
}

export function launchOf({ root }: Installation): Launch {
  // Homebrew and others keep Node in a folder named for its version, and a link to it that outlives an upgrade.
  const link = onPath("node").find(
    (path) => /^(?:[a-z]:)?[\\/]/i.test(path) && !isFleeting(path) && realpathSync(path) === process.execPath,
  );
  return [link ?? process.execPath, join(root, "launcher", "agent-inbox.cjs")];
}

export function requireLasting({ root }: Installation): void {
  if (!isFleeting(root)) return;
  throw new InboxError(
    "invalid",
    `This copy is in a package runner's cache, which can be emptied at any time. Run "npm install -g --install-links ${shellWord(root)}", then "agent-inbox setup".`,
  );
}
