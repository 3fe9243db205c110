import { isoOf } from "../inbox/item.ts";
import { MINUTE } from "../inbox/limits.ts";
import { type Mailbox, requireMayRead } from "./context.ts";
import { MAILBOX_LIMITS } from "./limits.ts";
import {
  involving,
  type MailboxMessage,
  messageFromRow,
  messagesOf,
  OUTSTANDING,
  PRIORITIES,
  requireMessage,
  statusOf,
} from "./message.ts";
import { idFrom } from "./names.ts";
import type { MessageStatus } from "./schema.ts";
import type { MailboxInput } from "./tools.ts";

/** Read-only queries of messages: counts, recent activity and threads. */

type Messages = ReturnType<typeof messagesOf>;

/** Selects the messages that the caller may see. */
export const visibleTo = (mailbox: Mailbox): Messages =>
  messagesOf(mailbox, mailbox.database.read).where(involving(mailbox.boundTo));

const NO_MESSAGES: Record<MessageStatus, number> = { pending: 0, delivered: 0, acked: 0, expired: 0, cancelled: 0 };
const STATUSES = Object.keys(NO_MESSAGES) as MessageStatus[];

/**
 * Counts messages by status. It groups by the stored status, which is the order of the recipient's index, so that
 * nothing has to be sorted.
 */
async function byStatus(messages: Messages): Promise<Record<MessageStatus, number>> {
  const rows = await messages
    .select(({ fn }) => [
      "status",
      fn.countAll<number>().as("count"),
      fn.countAll<number>().filterWhere("expires_at", "<=", Date.now()).as("pastTime"),
    ])
    .groupBy("status")
    .execute();
  const counts = { ...NO_MESSAGES };
  for (const { status, count, pastTime } of rows) {
    const expired = OUTSTANDING.includes(status) ? pastTime : 0;
    counts[status] += count - expired;
    counts.expired += expired;
  }
  return counts;
}

export async function countMessages(mailbox: Mailbox, { agent }: MailboxInput<"msg_count">) {
  requireMayRead(mailbox, agent);
  return { agent, counts: await byStatus(messagesOf(mailbox, mailbox.database.read).where("recipient", "=", agent)) };
}

const since = (mailbox: Mailbox, time: number): Messages => visibleTo(mailbox).where("id", ">=", idFrom("msg", time));

/** Returns the latest `limit` messages that were sent from `time` on, the latest first. */
export async function messagesSince(mailbox: Mailbox, time: number, limit: number): Promise<MailboxMessage[]> {
  const rows = await since(mailbox, time).selectAll().orderBy("id", "desc").limit(limit).execute();
  return rows.sort((a, b) => b.seq - a.seq).map((row) => messageFromRow(mailbox, row));
}

/** Reports recent activity. The counts cover the whole window, and the list its latest hundred messages. */
export async function activityFeed(mailbox: Mailbox, { minutes }: MailboxInput<"msg_activity_feed">) {
  const time = Math.round(Date.now() - minutes * MINUTE);
  const counts = await byStatus(since(mailbox, time));
  const messages = await messagesSince(mailbox, time, MAILBOX_LIMITS.page);
  return {
    window_minutes: minutes,
    stats: { total: Object.values(counts).reduce((sum, count) => sum + count), ...counts },
    activity: messages.map(({ id, sender, recipient, subject, priority, status, created_at }) => ({
      id,
      sender,
      recipient,
      subject,
      priority,
      status,
      created_at,
    })),
  };
}

/** Returns the thread with this id, or the one that holds the message with this id, oldest message first. */
export async function readThread(mailbox: Mailbox, id: string): Promise<MailboxMessage[]> {
  const inThread = (thread: string) => visibleTo(mailbox).selectAll().where("thread_id", "=", thread).execute();
  let rows = await inThread(id);
  if (rows.length === 0) rows = await inThread((await requireMessage(mailbox, mailbox.database.read, id)).thread_id);
  return rows.sort((a, b) => a.seq - b.seq).map((row) => messageFromRow(mailbox, row));
}

/** Returns the ids of the agent's latest threads. It reads back through the messages only until it has enough. */
async function latestThreadIds(mailbox: Mailbox, agent: string, limit: number): Promise<string[]> {
  const { read } = mailbox.database;
  const ids = new Set<string>();
  for (
    let before = Number.MAX_SAFE_INTEGER, most = Math.min(2 * limit, 10_000);
    ids.size < limit;
    most = Math.min(8 * most, 10_000)
  ) {
    const latest = (column: "sender" | "recipient") =>
      messagesOf(mailbox, read)
        .select("seq")
        .where(column, "=", agent)
        .where("seq", "<", before)
        .orderBy("seq", "desc")
        .limit(most);
    // Naming every status and rank lets SQLite read only the end of each run in the recipient's index.
    const received = latest("recipient")
      .where("status", "in", STATUSES)
      .where("rank", "in", [...PRIORITIES.keys()]);
    const page = await read
      .selectFrom("mailbox_messages")
      .select(["seq", "thread_id"])
      .where((row) => row.or([row("seq", "in", latest("sender")), row("seq", "in", received)]))
      .orderBy("seq", "desc")
      .limit(most)
      .execute();
    for (const { seq, thread_id } of page) {
      ids.add(thread_id);
      before = seq;
    }
    if (page.length < most) break;
  }
  return [...ids].slice(0, limit);
}

export async function listThreads(mailbox: Mailbox, { agent, limit, offset }: MailboxInput<"msg_list_threads">) {
  requireMayRead(mailbox, agent);
  const now = Date.now();
  const threads = [];
  for (const id of (await latestThreadIds(mailbox, agent, offset + limit)).slice(offset)) {
    const thread = visibleTo(mailbox).where("thread_id", "=", id);
    const rows = await thread
      .select(["seq", "sender", "recipient", "subject", "status", "created_at", "expires_at"])
      .execute();
    const [first] = rows.sort((a, b) => a.seq - b.seq);
    if (!first) continue;
    threads.push({
      id,
      subject: mailbox.database.cipher.open(first.subject),
      participants: [...new Set(rows.flatMap(({ sender, recipient }) => [sender, recipient]))],
      message_count: rows.length,
      unread: rows.filter((row) => row.recipient === agent && OUTSTANDING.includes(statusOf(row, now))).length,
      created_at: isoOf(first.created_at),
      updated_at: isoOf((rows.at(-1) ?? first).created_at),
    });
  }
  return { agent, threads };
}
