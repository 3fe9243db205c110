import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { InboxError } from "../inbox/error.ts";
import { MINUTE, SECOND } from "../inbox/limits.ts";
import { isProcessAlive } from "../local/process.ts";
import { accountOf, notConnected } from "./accounts.ts";
import { change, type SourcesContext, type Sql } from "./context.ts";
import { connect } from "./http.ts";
import { SOURCE_LABELS, type SourceName } from "./model.ts";
import { SOURCES } from "./registry.ts";
import type { AccountRow } from "./schema.ts";
import type { Session, Source } from "./source.ts";

/** Longer than any one step with all its retries. Each commit starts it afresh. */
const HOLD_MS = 5 * MINUTE;
const ACQUIRE_TIMEOUT_MS = 10 * SECOND;
const POLL_EVERY_MS = 50;
export const SYNC_EVERY_MS = MINUTE;
const AFTER_ERROR_MS = 3 * MINUTE;

/** How far a feed has been read. */
export interface Progress {
  mark?: unknown;
  /** The pass that is under way. */
  pass?: { id: string; next?: unknown; isRecount: boolean };
  countedAt?: number;
  restUntil?: number;
}

/** The right to talk to one source. Of all the processes that share the database, one has it at a time. */
export interface SyncLease {
  context: SourcesContext;
  name: SourceName;
  source: Source;
  session: Session;
  quietUntil: number;
  syncedAt: number;
  /** As stored. It changes only through `saveProgress`. */
  feeds: Record<string, Progress>;
  /** Stores `work` and `columns`, unless the turn has been lost, as when the source is removed meanwhile. */
  commit<Result>(work: (sql: Sql) => Promise<Result>, columns?: Partial<AccountRow>): Promise<Result>;
}

/** A process on this machine that has died holds nothing, so a killed sync can be resumed at once. */
function isHeld({ holder, held_until }: AccountRow): boolean {
  if (holder === null || held_until < Date.now()) return false;
  const [, pid, host] = holder.split(" ");
  return host !== hostname() || isProcessAlive(Number(pid));
}

/** Whether a timer should sync the source now. A time that is still to come shows a clock that was set back. */
export function isDue(row: AccountRow): boolean {
  const [last, every] = row.error ? [row.held_until, AFTER_ERROR_MS] : [row.synced_at ?? 0, SYNC_EVERY_MS];
  return !isHeld(row) && row.quiet_until <= Date.now() && Math.abs(Date.now() - last) >= every;
}

/** With `ifDue` it waits for nobody, and gives no turn unless the source is due. */
export async function acquireLease(
  context: SourcesContext,
  name: SourceName,
  { ifDue, ...line }: { tries: number; signal?: AbortSignal; ifDue?: boolean },
): Promise<SyncLease | undefined> {
  const { database, team } = context;
  const holder = `${randomUUID()} ${process.pid} ${hostname()}`;
  const update = (sql: Sql, columns: Partial<AccountRow>) =>
    sql
      .updateTable("source_accounts")
      .set({ held_until: Date.now() + HOLD_MS, ...columns })
      .where((eb) => eb.and({ team, source: name }));

  async function free(sql: Sql): Promise<AccountRow | undefined> {
    const row = await accountOf(sql, team, name);
    if (!row) throw notConnected(name);
    return isHeld(row) || (ifDue && !isDue(row)) ? undefined : row;
  }

  async function take(sql: Sql): Promise<SyncLease | undefined> {
    const row = await free(sql);
    if (!row) return undefined;
    await update(sql, { holder }).execute();
    const call = connect(name, SOURCES[name], {
      ...line,
      baseUrl: row.base_url,
      token: database.cipher.open(row.token),
    });

    return {
      context,
      name,
      source: SOURCES[name],
      session: { call, account: JSON.parse(row.account) },
      quietUntil: row.quiet_until,
      syncedAt: row.synced_at ?? 0,
      feeds: JSON.parse(row.feeds),
      commit: (work, columns) =>
        change(context, async (sql) => {
          const ours = update(sql, { ...columns }).where("holder", "=", holder);
          if ((await ours.executeTakeFirstOrThrow()).numUpdatedRows > 0) return work(sql);
          throw new InboxError("conflict", `${SOURCE_LABELS[name]} was changed or removed meanwhile. Sync again.`);
        }),
    };
  }

  for (const giveUpAt = performance.now() + ACQUIRE_TIMEOUT_MS; performance.now() < giveUpAt; ) {
    const lease = (await free(database.read)) && (await change(context, take));
    if (lease || ifDue) return lease;
    await sleep(POLL_EVERY_MS, undefined, { signal: line.signal });
  }
  throw new InboxError("busy", `Another sync of ${SOURCE_LABELS[name]} is under way. Let it finish.`);
}

/** Stores a feed's progress together with the work that made it, so that a sync can die at any point. */
export async function saveProgress<Result>(
  lease: SyncLease,
  feed: string,
  progress: Progress,
  work: (sql: Sql) => Promise<Result>,
): Promise<Result> {
  const feeds = { ...lease.feeds, [feed]: progress };
  const result = await lease.commit(work, { feeds: JSON.stringify(feeds) });
  lease.feeds = feeds;
  return result;
}
