import { ignoreError } from "../inbox/debug.ts";
import { MINUTE, SECOND } from "../inbox/limits.ts";
import { collectAnswers } from "./answers.ts";
import { type Mailbox, scoped } from "./context.ts";
import { excessDeadLetters } from "./dead-letters.ts";
import { KEPT_MS } from "./limits.ts";
import { HEARTBEAT_MS } from "./liveness.ts";
import { hasStatusIn, markDead, messagesOf, OUTSTANDING } from "./message.ts";
import { idFrom } from "./names.ts";
import { heartbeat } from "./presence.ts";
import { backlogOf, indexNextBatch } from "./search-index.ts";
import { ENDED } from "./task-rows.ts";

/** Background work: heartbeats, expiry, deleting old rows and filling the search index. */

const BATCH = 1000;
/** Indexing starts once nobody has sent for `IDLE_MS`, or once a message has been unindexed for `OVERDUE_MS`. */
const IDLE_MS = SECOND;
const OVERDUE_MS = MINUTE;
/** The pause between batches, in which other processes can get the write lock. */
const BATCH_PAUSE_MS = 20;

/**
 * Collects answers, expires messages, and deletes one batch of what is too old or over a limit. Returns whether there
 * is more to do. No tool's result depends on this running on time, but `message.expired` events do.
 */
export async function cleanUp(mailbox: Mailbox, now = Date.now()): Promise<boolean> {
  const { database, team } = mailbox;
  const cutoff = now - KEPT_MS;
  await collectAnswers(mailbox);
  const seqs = messagesOf(mailbox, database.read).select("seq").limit(BATCH);
  const expired = await seqs.where(hasStatusIn(mailbox, OUTSTANDING)).where("expires_at", "<=", now).execute();
  const old = await seqs
    .where("id", "<", idFrom("msg", cutoff))
    .where("ended_at", "<", cutoff)
    .where("status", "!=", "expired")
    .execute();
  const excess = await excessDeadLetters({ ...mailbox, boundTo: undefined }, BATCH);
  const seqsOf = (rows: { seq: number }[]) => rows.map(({ seq }) => seq);

  await database.write([], async (transaction) => {
    const { sql } = transaction;
    await markDead(mailbox, transaction, seqsOf(expired), "expired");
    const unwanted = seqsOf([...old, ...excess]);
    if (unwanted.length > 0) await sql.deleteFrom("mailbox_messages").where("seq", "in", unwanted).execute();
    if (excess.length > 0) transaction.signal(scoped(mailbox));
    await sql
      .deleteFrom("mailbox_tasks")
      .where("team", "=", team)
      .where("updated_at", "<", cutoff)
      .where("status", "in", ENDED)
      .execute();
    await sql
      .deleteFrom("mailbox_agents")
      .where("team", "=", team)
      .where("active_at", "<", cutoff)
      .where("seen_at", "<", cutoff)
      .execute();
    await sql.deleteFrom("mailbox_leases").where("team", "=", team).where("expires_at", "<", now).execute();
  });
  return [expired, old, excess].some(({ length }) => length === BATCH);
}

/**
 * Starts the timers of a long-lived process: they send heartbeats, clean up, and index in the pauses between sends. A
 * failure is only logged, because the next tool call meets it too and reports it. The timers never keep the process
 * running.
 */
export function startMaintenance(mailbox: Mailbox) {
  let isCleanUpDue = false;
  let isStopped = false;
  let isIndexing = false;
  let firstSeen: number | undefined;
  let stepTimer: NodeJS.Timeout | undefined;

  /** Does one batch of work. Returns the delay before the next, if there is more. */
  async function step(): Promise<number | undefined> {
    if (isCleanUpDue) isCleanUpDue = await cleanUp(mailbox);
    if (isCleanUpDue) return BATCH_PAUSE_MS;
    const backlog = await backlogOf(mailbox);
    isIndexing &&= backlog !== undefined;
    if (!backlog) return undefined;
    const now = Date.now();
    const isDue = Math.abs(now - backlog.last) >= IDLE_MS || now - backlog.first >= OVERDUE_MS;
    // If the backlog has shrunk since the last step, another process is indexing already.
    isIndexing = isDue && (isIndexing || backlog.first === firstSeen);
    firstSeen = backlog.first;
    if (!isIndexing) return IDLE_MS * (1 + Math.random());
    await indexNextBatch(mailbox);
    return BATCH_PAUSE_MS;
  }

  async function work(): Promise<void> {
    const pause = await step().catch(ignoreError("clean up or index the mailbox"));
    stepTimer = undefined;
    if (pause !== undefined) schedule(pause);
  }

  function schedule(ms: number): void {
    if (!isStopped) stepTimer = setTimeout(work, ms).unref();
  }

  const heartbeatTimer = setInterval(() => {
    heartbeat(mailbox).catch(ignoreError("keep the mailbox's names"));
    isCleanUpDue = true;
    if (!stepTimer) schedule(0);
  }, HEARTBEAT_MS).unref();

  return {
    onCall(): void {
      if (!stepTimer) schedule(IDLE_MS);
    },
    stop(): void {
      isStopped = true;
      clearTimeout(stepTimer);
      clearInterval(heartbeatTimer);
    },
  };
}
