import { setTimeout as sleep } from "node:timers/promises";
import type Libsql from "libsql";
import { InboxError, messageOf } from "../inbox/error.ts";
import { SECOND } from "../inbox/limits.ts";
import { oneLine } from "../inbox/text.ts";
import type { Run } from "./connection.ts";
import { describeLock, findLockHolder } from "./sqlite-lock-holder.ts";

/** One SQLite connection, which caches statements, waits for a locked file and explains its errors. */

/** How long to wait for a locked file, and how long if the process that holds the lock is stopped. */
const LOCK_TIMEOUT_MS = 30 * SECOND;
const STOPPED_HOLDER_TIMEOUT_MS = SECOND;
/** How long SQLite's own busy wait may last at a time. It is the cheapest way to wait, but blocks the whole process. */
const BLOCKING_MS = 50;
const CACHED_STATEMENTS = 500;

/** SQLite's primary result codes. */
const CODES = { error: 1, busy: 5, full: 13, damaged: 11, protocol: 15, constraint: 19, notADatabase: 26 };

const codeOf = (error: unknown): number => ((error as { rawCode?: number }).rawCode ?? 0) & 0xff;

/** Converts an error about the file to an InboxError. An error in a query is returned as it is. */
export function explain(cause: unknown, file: string): unknown {
  const code = codeOf(cause);
  if (cause instanceof InboxError || code === CODES.error || code === CODES.constraint) return cause;
  const refusal = (kind: InboxError["code"], message: string) => new InboxError(kind, message, { cause });
  if (code === CODES.busy) return refusal("busy", describeLock(file));
  if (code === CODES.damaged || code === CODES.notADatabase) {
    return refusal("damaged", `${file} is damaged, or is no database. Restore it, or move it aside to start afresh.`);
  }
  const trouble = code === CODES.full ? "the disk is full" : oneLine(messageOf(cause));
  return refusal(
    "unavailable",
    `Cannot use ${file} (${trouble}), so nothing was changed. Check that its disk has room and that you can write there.`,
  );
}

export interface SqliteConnection {
  run: Run;
  isInTransaction(): boolean;
  close(): void;
}

/** Opens a connection that prepares each statement once, and waits while the file is locked. */
export function connect(Driver: typeof Libsql, address: string, file: string): SqliteConnection {
  const native = new Driver(address, { timeout: BLOCKING_MS });
  const statements = new Map<string, { statement: Libsql.Statement<unknown[]>; hasRows: boolean }>();

  function runNow(sql: string, parameters: readonly unknown[]): Awaited<ReturnType<Run>> {
    let prepared = statements.get(sql);
    if (!prepared) {
      if (statements.size >= CACHED_STATEMENTS) statements.clear();
      const statement = native.prepare<unknown[]>(sql);
      prepared = { statement, hasRows: statement.columns().length > 0 };
      statements.set(sql, prepared);
    }
    // The driver ends the process when it is given a boolean.
    const values = parameters.map((value) => (typeof value === "boolean" ? Number(value) : value));
    if (prepared.hasRows) return { rows: prepared.statement.all(values) };
    return { rows: [], numAffectedRows: BigInt(prepared.statement.run(values).changes) };
  }

  const shouldGiveUp = (waitedMs: number) =>
    waitedMs > LOCK_TIMEOUT_MS || (waitedMs > STOPPED_HOLDER_TIMEOUT_MS && findLockHolder(file)?.isStopped);

  return {
    async run(sql, parameters = []) {
      const startedAt = performance.now();
      for (;;) {
        if (!native.open) throw new InboxError("unavailable", `${file} has been closed. Start again.`);
        try {
          return runNow(sql, parameters);
        } catch (error) {
          const isLocked = codeOf(error) === CODES.busy || codeOf(error) === CODES.protocol;
          if (!isLocked || shouldGiveUp(performance.now() - startedAt)) throw explain(error, file);
        }
        await sleep(BLOCKING_MS * Math.random());
      }
    },
    isInTransaction: () => native.open && native.inTransaction,
    close() {
      statements.clear();
      if (native.open) native.close();
    },
  };
}

/** Returns the URI for a connection that cannot alter the file, not even by a checkpoint. */
export const readOnlyAddress = (file: string): string => `file:${file.replace(/[%?#]/g, encodeURIComponent)}?mode=ro`;
