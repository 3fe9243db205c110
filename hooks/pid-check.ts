/** Checks whether a process runs where there is no `/proc`, as on macOS. A mod cannot send a signal itself. */
import type { EngineInterface } from "claude-code";
import { ignoreError } from "../src/inbox/debug.ts";
import { SECOND } from "../src/inbox/limits.ts";

/** How long an answer is reused. Each costs a process, and the band may ask four times a second. */
const REUSE_MS = 5 * SECOND;

const checks = new Map<number, { at: number; isInUse: Promise<boolean | undefined> }>();

/** Resolves with nothing where no program can be started or there is no `kill`: in the desktop app, and on Windows. */
export function isPidInUse($: EngineInterface, pid: number): Promise<boolean | undefined> {
  const now = performance.now();
  for (const [each, { at }] of checks) if (now - at > REUSE_MS) checks.delete(each);
  const ask = async () => (await $.process.run(["/bin/kill", "-0", String(pid)])).exitCode === 0;
  const check = checks.get(pid) ?? { at: now, isInUse: ask().catch(ignoreError("check an agent's process")) };
  checks.set(pid, check);
  return check.isInUse;
}
