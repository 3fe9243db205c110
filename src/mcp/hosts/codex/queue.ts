import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { debugError } from "../../../inbox/debug.ts";
import { CLAIM_MS } from "../../../inbox/limits.ts";

/** Runs `codex queue`, and resolves with whether Codex took the message. It times out before a claim would lapse. */
export function queue(conversation: string, executable: string | undefined, message: string): Promise<boolean> {
  // An upgrade may have moved the program since the conversation last called.
  const program = executable && existsSync(executable) ? executable : "codex";
  const args = ["queue", `--thread=${conversation}`, `--message=${message}`];
  return new Promise<boolean>((resolve) => {
    execFile(program, args, { cwd: homedir(), timeout: CLAIM_MS * 0.8 }, (error) => {
      if (error) debugError("run codex queue", error);
      resolve(!error);
    }).stdin?.end();
  });
}
