/** The folders in which hosts keep their own files. */
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export const codexHome = (): string => process.env.CODEX_HOME || join(homedir(), ".codex");
export const claudeHome = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
export const geminiHome = (): string => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");

/** Codex keeps a file here for each thread that is open. That is not documented, so callers must work without it. */
export const codexLocks = (): string => join(codexHome(), "thread-writer-locks");

export function openCodexThreads(): string[] | undefined {
  if (!existsSync(codexLocks())) return undefined;
  return readdirSync(codexLocks()).flatMap((name) => /^([\w-]+)\.lock$/.exec(name)?.[1] ?? []);
}
