import { SECOND } from "../inbox/limits.ts";
import { collectAnswers } from "./answers.ts";
import type { Mailbox } from "./context.ts";
import { KEPT_MS } from "./limits.ts";
import { HEARTBEAT_MS } from "./liveness.ts";
import { bury, inAnyBox, messagesOf, OUTSTANDING } from "./message.ts";
import { idFrom } from "./names.ts";
import { heartbeat } from "./presence.ts";
import { indexSome, lastSentAt } from "./search-index.ts";
import { ENDED } from "./task.ts";

const BATCH = 1000;
const IDLE_MS = SECOND;
/** Between batches, so that other processes get the lock. */
const BREATH_MS = 20;

/**
 * One batch of the team's housekeeping: answers, expiry, and what has been kept for long enough. It says whether there
 * is more. No result depends on its being done in time, but `message.expired` events do.
 */
export async function tidy(mailbox: Mailbox, now = Date.now()): Promise<boolean> {
  const { database, team } = mailbox;
  const cutoff = now - KEPT_MS;
  await collectAnswers(mailbox);
  const seqs = messagesOf(mailbox, database.read).select("seq").limit(BATCH);
  const lapsed = await seqs.where(inAnyBox(mailbox, OUTSTANDING)).where("expires_at", "<=", now).execute();
  const old = await seqs
    .where("id", "<", idFrom("msg", cutoff))
    .where("ended_at", "<", cutoff)
    .where("status", "!=", "expired")
    .execute();

  await database.write([], async (change) => {
    const { sql } = change;
    await bury(
      mailbox,
      change,
      lapsed.map(({ seq }) => seq),
      "expired",
    );
    if (old.length > 0) {
      await sql
        .deleteFrom("mailbox_messages")
        .where(
          "seq",
          "in",
          old.map(({ seq }) => seq),
        )
        .where("ended_at", "<", cutoff)
        .execute();
    }
    await sql
      .deleteFrom("mailbox_tasks")
      .where("team", "=", team)
      .where("updated_at", "<", cutoff)
      .where("status", "in", ENDED)
      .execute();
    await sql.deleteFrom("mailbox_leases").where("team", "=", team).where("expires_at", "<", now).execute();
  });
  return lapsed.length === BATCH || old.length === BATCH;
}

/**
 * For a process that stays: keeps its names alive, and tidies now and then, and indexes in the pauses between calls.
 * A failure here is met again by the next call, which reports it. It never keeps the process running.
 */
export function keepUp(mailbox: Mailbox) {
  let isTidyingDue = true;
  let isStopped = false;
  let calledAt = 0;
  let idle: NodeJS.Timeout | undefined;

  const isQuiet = async () =>
    Date.now() - calledAt >= IDLE_MS && Math.abs(Date.now() - (await lastSentAt(mailbox))) >= IDLE_MS;

  /** When to go on, if there is more. A mailbox that is never quiet still gets a batch at each heartbeat. */
  async function step(): Promise<number | undefined> {
    if (!isTidyingDue && !(await isQuiet())) return IDLE_MS;
    if (isTidyingDue) isTidyingDue = await tidy(mailbox);
    return (await indexSome(mailbox)) || isTidyingDue ? BREATH_MS : undefined;
  }

  async function work(): Promise<void> {
    const pause = await step().catch(() => undefined);
    idle = undefined;
    if (pause !== undefined) schedule(pause);
  }

  function schedule(ms: number): void {
    if (!isStopped) idle = setTimeout(work, ms).unref();
  }

  const beat = setInterval(() => {
    heartbeat(mailbox).catch(() => undefined);
    isTidyingDue = true;
    if (!idle) schedule(0);
  }, HEARTBEAT_MS).unref();

  return {
    noteCall(): void {
      calledAt = Date.now();
      if (!idle) schedule(IDLE_MS);
    },
    stop(): void {
      isStopped = true;
      clearTimeout(idle);
      clearInterval(beat);
    },
  };
}
