/** Finds the folders, besides its own, in which Claude Code's agent may write without asking. */
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { writableFoldersIn } from "../../../inbox/conversations/claude-code-settings.ts";
import { debugError } from "../../../inbox/debug.ts";
import { hasCode } from "../../../local/disk.ts";
import { claudeHome } from "../../../local/host-homes.ts";

function readOr<T>(path: string, parse: (text: string) => T): T | undefined {
  try {
    return parse(readFileSync(path, "utf8"));
  } catch (error) {
    return hasCode(error, "ENOENT") ? undefined : debugError("read Claude Code's settings", error);
  }
}

/** The values of `--add-dir` in the host's command line, which only Linux lets a hook read. */
function addedFolders(): string[] {
  const words = readOr(`/proc/${Number(process.env.CLAUDE_PID)}/cmdline`, (text) => text.split("\0")) ?? [];
  let option = "";
  return words
    .flatMap((word) => (word.startsWith("--add-dir=") ? ["--add-dir", word.slice("--add-dir=".length)] : word))
    .filter((word) => {
      if (word.startsWith("-")) option = word;
      return option === "--add-dir" && word !== option && word !== "";
    });
}

export function writableFolders(projectFolder: string): string[] {
  const files = [
    join(claudeHome(), "settings.json"),
    ...["settings.json", "settings.local.json"].map((name) => join(projectFolder, ".claude", name)),
  ];
  const layers = files.map((file) => readOr(file, JSON.parse));
  const inSettings = writableFoldersIn(layers, { home: homedir(), projectFolder });
  return [...inSettings, ...addedFolders()].map((folder) => resolve(projectFolder, folder));
}
