import { existsSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { SECOND } from "../inbox/limits.ts";
import { isProcessAlive } from "../local/process.ts";

/** Decides whether a connection is still alive, from its process and its last heartbeat. */

export const HEARTBEAT_MS = 15 * SECOND;

/** How long a connection may be silent before it counts as gone. */
const HEARTBEAT_TIMEOUT_MS = 4 * HEARTBEAT_MS;

const NAMESPACE = "/proc/self/ns/pid";

/** Identifies where this process's id is valid: one machine, and one container or sandbox on it. */
const PID_SCOPE = `${hostname()} ${existsSync(NAMESPACE) ? readlinkSync(NAMESPACE) : ""} `;

export const THIS_PROCESS = PID_SCOPE + process.pid;

const hasDied = (other: string | null): boolean =>
  other?.startsWith(PID_SCOPE) === true && !isProcessAlive(Number(other.slice(PID_SCOPE.length)));

/** Whether a connection is alive. An exit on this machine shows at once, and one elsewhere when the heartbeats stop. */
export const isLive = (itsProcess: string | null, seenAt: number, now: number): boolean =>
  now - seenAt < HEARTBEAT_TIMEOUT_MS && !hasDied(itsProcess);
