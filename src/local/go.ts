/** Goes to a conversation from a Node process, and runs the commands that attach to one or resume it. */
import { execFile, spawnSync } from "node:child_process";
import { isAbsolute } from "node:path";
import { promisify } from "node:util";
import type { GoHost, TerminalCommand } from "../inbox/conversations/go.ts";
import { InboxError, messageOf } from "../inbox/error.ts";
import { SECOND } from "../inbox/limits.ts";
import { localProcesses } from "./conversations.ts";
import { nodeDisk } from "./disk.ts";
import { onPath } from "./programs.ts";

const TIMEOUT_MS = 3 * SECOND;

/** This machine, for `goTo`. */
export const localGoHost = (): GoHost => ({
  run: async ([program = "", ...args]) => (await promisify(execFile)(program, args, { timeout: TIMEOUT_MS })).stdout,
  disk: nodeDisk,
  processes: localProcesses,
  tmux: process.env.TMUX,
});

/** Gives this terminal to the command until it ends, and returns its exit code. A full-screen caller first leaves its screen. */
export function runInTerminal({ argv: [name = "", ...args], folder, line }: TerminalCommand): number {
  // The program is looked up here, so that a file of that name in the checkout is never the one that runs.
  const isWindows = process.platform === "win32";
  const program = onPath(name).find((path) => isAbsolute(path) && (!isWindows || /\.(?:exe|cmd)$/.test(path)));
  if (!program) throw new InboxError("not-found", `${name} is not on the PATH. Where it is, run: ${line}`);
  // Windows starts a batch file only through a shell. The arguments are fixed words and a validated id.
  const shell = program.endsWith(".cmd");
  const { error, status } = spawnSync(shell ? `"${program}"` : program, args, { cwd: folder, shell, stdio: "inherit" });
  if (error) throw new InboxError("unavailable", `Cannot start ${name} (${messageOf(error)}). Try: ${line}`);
  return status ?? 1;
}
