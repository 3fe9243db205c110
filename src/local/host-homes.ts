import { homedir } from "node:os";
import { join } from "node:path";

export const codexHome = (): string => process.env.CODEX_HOME || join(homedir(), ".codex");
export const claudeHome = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
