import { isoOf } from "../../inbox/item.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { hasStatusIn, OUTSTANDING } from "../../mailbox/message.ts";
import { visibleTo } from "../../mailbox/message-queries.ts";

/** Lists and summarises threads for the web app's Mailbox view. */

export interface ThreadSummary {
  id: string;
  /** The subject of its first message. */
  subject: string;
  participants: string[];
  messageCount: number;
  pendingCount: number;
  updated_at: string;
}

const LARGEST_BATCH = 10_000;

/** Adds the latest threads to `ids` until it holds `count`. It reads back through the messages only as far as it must. */
async function addLatestThreads(mailbox: Mailbox, ids: Set<string>, count: number): Promise<void> {
  const latest = visibleTo(mailbox).select(["id", "thread_id"]).orderBy("id", "desc");
  let before: string | undefined;
  for (let size = 200; ids.size < count; size = Math.min(4 * size, LARGEST_BATCH)) {
    const rows = await (before ? latest.where("id", "<", before) : latest).limit(size).execute();
    for (const { thread_id } of rows) ids.add(thread_id);
    if (rows.length < size) return;
    before = rows.at(-1)?.id;
  }
}

async function summariesOf(mailbox: Mailbox, ids: string[], pending: Map<string, number>): Promise<ThreadSummary[]> {
  if (ids.length === 0) return [];
  const pairs = await visibleTo(mailbox)
    .select(({ fn }) => [
      "thread_id",
      "sender",
      "recipient",
      fn.countAll<number>().as("count"),
      fn.min("seq").as("firstSeq"),
      fn.max("created_at").as("latestAt"),
    ])
    .where("thread_id", "in", ids)
    .groupBy(["thread_id", "sender", "recipient"])
    .orderBy("firstSeq")
    .execute();
  const threads = ids.map((id) => pairs.filter(({ thread_id }) => thread_id === id));
  const firsts = await mailbox.database.read
    .selectFrom("mailbox_messages")
    .select(["thread_id", "subject"])
    .where(
      "seq",
      "in",
      threads.map(([first]) => first?.firstSeq ?? 0),
    )
    .execute();
  return ids.flatMap((id, index) => {
    const [own = [], first] = [threads[index], firsts.find(({ thread_id }) => thread_id === id)];
    if (!first) return [];
    return {
      id,
      subject: mailbox.database.cipher.open(first.subject),
      participants: [...new Set(own.flatMap(({ sender, recipient }) => [sender, recipient]))],
      messageCount: own.reduce((sum, { count }) => sum + count, 0),
      pendingCount: pending.get(id) ?? 0,
      updated_at: isoOf(own.reduce((time, { latestAt }) => Math.max(time, latestAt), 0)),
    };
  });
}

/** Returns one page of the threads that the caller may see: those with pending messages first, then the latest. */
export async function pageOfThreads(mailbox: Mailbox, { limit, offset }: { limit: number; offset: number }) {
  const pending = visibleTo(mailbox).where(hasStatusIn(mailbox, OUTSTANDING)).where("expires_at", ">", Date.now());
  const { total } = await pending.select(({ fn }) => fn.countAll<number>().as("total")).executeTakeFirstOrThrow();
  const waiting = await pending
    .select(({ fn }) => ["thread_id", fn.countAll<number>().as("count"), fn.max("seq").as("latestSeq")])
    .groupBy("thread_id")
    .orderBy("latestSeq", "desc")
    .limit(offset + limit)
    .execute();
  const pendingCounts = new Map(waiting.map(({ thread_id, count }) => [thread_id, count]));
  const ids = new Set(pendingCounts.keys());
  await addLatestThreads(mailbox, ids, offset + limit);
  const threads = await summariesOf(mailbox, [...ids].slice(offset, offset + limit), pendingCounts);
  return { threads, pendingMessages: total };
}
