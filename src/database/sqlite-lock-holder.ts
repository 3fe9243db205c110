import { readFileSync, statSync } from "node:fs";
import { debugError } from "../inbox/debug.ts";
import { oneLine } from "../inbox/text.ts";

/** Finds the process that keeps a SQLite database locked, so that the error can name it. */

/** The byte of the `-shm` file that SQLite locks while it writes. */
const WRITE_LOCK_BYTE = 120;

/** A lock that is held, as `/proc/locks` lists it: its process, the file's inode, and its first and last byte. */
const HELD_LOCK = /^\d+: POSIX +ADVISORY +WRITE +(\d+) +\w+:\w+:(\d+) +(\d+) +(\d+)$/gm;

export interface LockHolder {
  pid: number;
  program: string;
  /** Whether Ctrl-Z, a signal or a debugger has stopped it. It keeps the lock until it is resumed or ended. */
  isStopped: boolean;
}

/** The process that holds a database's write lock. Only Linux tells, and only of processes in the same container. */
export function findLockHolder(file: string): LockHolder | undefined {
  if (process.platform !== "linux") return undefined;
  try {
    const { ino } = statSync(`${file}-shm`, { bigint: true });
    const [, pid] =
      [...readFileSync("/proc/locks", "utf8").matchAll(HELD_LOCK)].find(
        ([, , inode, first, last]) =>
          inode === `${ino}` && Number(first) <= WRITE_LOCK_BYTE && Number(last) >= WRITE_LOCK_BYTE,
      ) ?? [];
    if (!pid) return undefined;
    const [, program = "", state = ""] = /\((.*)\) (\w)/s.exec(readFileSync(`/proc/${pid}/stat`, "utf8")) ?? [];
    return { pid: Number(pid), program: oneLine(program), isStopped: state.toUpperCase() === "T" };
  } catch (error) {
    return debugError("find who has locked the database", error);
  }
}

/** Says who keeps the database locked, as far as that is known, and what to do about it. */
export function describeLock(file: string, holder = findLockHolder(file)): string {
  if (!holder) {
    const finding = process.platform === "win32" ? "" : ` \`lsof ${file}\` lists those that have it open.`;
    return `Another program keeps ${file} locked, perhaps one that was stopped with Ctrl-Z. Resume or close it, and try again.${finding}`;
  }
  const { pid, program, isStopped } = holder;
  return isStopped
    ? `Process ${pid} (${program}) was stopped while it was writing to ${file}. Resume it with \`kill -CONT ${pid}\`, or end it, and try again.`
    : `Process ${pid} (${program}) keeps ${file} locked. Let it finish, or end it, and try again.`;
}
