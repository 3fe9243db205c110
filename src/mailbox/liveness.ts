import { existsSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { SECOND } from "../inbox/limits.ts";
import { isProcessAlive } from "../local/process.ts";

export const HEARTBEAT_MS = 15 * SECOND;

/** How long a connection may be silent before it counts as gone. */
const HEARTBEAT_TIMEOUT_MS = 4 * HEARTBEAT_MS;

const NAMESPACE = "/proc/self/ns/pid";

/** Where process ids mean the same thing: one machine, and one container or sandbox on it. */
const PID_SCOPE = `${hostname()} ${existsSync(NAMESPACE) ? readlinkSync(NAMESPACE) : ""} `;

export const THIS_PROCESS = PID_SCOPE + process.pid;

const hasDied = (other: string | null): boolean =>
  other?.startsWith(PID_SCOPE) === true && !isProcessAlive(Number(other.slice(PID_SCOPE.length)));

/** A death on this machine is known at once. One elsewhere is known by the silence that follows. */
export const isLive = (itsProcess: string | null, seenAt: number, now: number): boolean =>
  now - seenAt < HEARTBEAT_TIMEOUT_MS && !hasDied(itsProcess);
