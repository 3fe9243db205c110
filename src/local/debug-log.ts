import { appendFileSync } from "node:fs";
import { homedir } from "node:os";
import { startDebugLog } from "../inbox/debug.ts";

/** Turns the debug log on if `AGENT_INBOX_DEBUG` names a file. `program` is the host or the command that is running. */
export function openDebugLog(program: string): void {
  const file = process.env.AGENT_INBOX_DEBUG?.trim().replace(/^~(?=[\\/])/, homedir);
  if (!file) return;
  startDebugLog(`${program} ${process.pid}`, (line) => {
    try {
      appendFileSync(file, line, { mode: 0o600 });
    } catch {
      // A log that cannot be written must not stop a delivery, and there is nowhere left to report that.
    }
  });
}
