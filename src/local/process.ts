import { hasCode } from "./disk.ts";

/**
 * Whether a process with this id exists on this machine. Another user's process counts, although it cannot be signalled.
 * Ids mean nothing across machines or containers, so callers first check that the id is from here.
 */
export function isProcessAlive(pid: number): boolean {
  // Zero and negative ids name groups of processes.
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, "EPERM");
  }
}
