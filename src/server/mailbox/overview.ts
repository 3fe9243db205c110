import * as z from "zod";
import { excerpt } from "../../inbox/text.ts";
import { listAgents } from "../../mailbox/agents.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { pageOfDeadLetters } from "../../mailbox/dead-letters.ts";
import { listLeases } from "../../mailbox/leases.ts";
import { type MailboxMessage, type MessageRow, messageFromRow } from "../../mailbox/message.ts";
import { visibleTo } from "../../mailbox/message-queries.ts";
import { pageOfTasks } from "../../mailbox/task-list.ts";
import { markdownOf, textOf } from "../../mailbox/task-parts.ts";
import { entriesOf, type MailboxTask, type MailboxTaskRow, type TaskEntry } from "../../mailbox/task-rows.ts";
import { pageOfThreads, type ThreadSummary } from "./threads.ts";

/** Builds the data for the web app's Mailbox view. */

const PAGE_SIZE = 50;

const offset = z.coerce
  .number()
  .int()
  .min(0)
  .max(10 ** 6)
  .default(0);

/** Where the page of each long list starts. */
export const OFFSETS = z.object({ messages: offset, threads: offset, tasks: offset, deadLetters: offset });
export type PagedList = keyof z.output<typeof OFFSETS>;

type MessageSummary = Pick<MailboxMessage, "id" | "thread_id" | "sender" | "recipient" | "subject" | "created_at">;

/** One page of each of the mailbox's lists, without message bodies. */
export interface Overview {
  agents: { name: string; role: string; online: boolean; status: string; note?: string; last_active: string }[];
  messages: (MessageSummary & Pick<MailboxMessage, "status" | "priority">)[];
  threads: ThreadSummary[];
  tasks: (Pick<MailboxTaskRow, "id" | "from_agent" | "to_agent" | "status" | "updated_at"> & { title: string })[];
  leases: { resource_id: string; agent_id: string; lease_type: string; fence: number; expires_at: string }[];
  deadLetters: (MessageSummary & { reason: string })[];
  /** These count everything, so the overview also changes when something on a later page does. */
  counts: { pendingMessages: number; tasks: number; openTasks: number; deadLetters: number };
  /** Where the next page of a list starts, if it has one. */
  nextOffsets: Partial<Record<PagedList, number>>;
}

async function withTitle(
  { database: { read, cipher } }: Mailbox,
  row: MailboxTaskRow,
): Promise<Overview["tasks"][number]> {
  const first = await entriesOf(read, row).select("content").orderBy("seq").limit(1).executeTakeFirst();
  const { parts }: Pick<TaskEntry, "parts"> = first ? JSON.parse(cipher.open(first.content)) : { parts: [] };
  const { id, from_agent, to_agent, status, updated_at } = row;
  return { id, from_agent, to_agent, status, updated_at, title: excerpt(textOf(parts), 120) };
}

function summaryOf(mailbox: Mailbox, row: MessageRow) {
  const { body, attachments, ...summary } = messageFromRow(mailbox, row);
  return summary;
}

const withMarkdown = <Entry extends Pick<TaskEntry, "parts">>({ parts, ...entry }: Entry) => ({
  ...entry,
  text: parts.map(markdownOf).join("\n\n"),
});

export type ReadableTask = ReturnType<typeof readableTaskOf>;

/** Returns a task with its parts as Markdown, which is all that the page renders. */
export const readableTaskOf = (task: MailboxTask) => ({
  ...task,
  messages: task.messages.map(withMarkdown),
  artifacts: task.artifacts.map(withMarkdown),
});

/** Builds the overview. It only reads, so no message is fetched, acked or expired by it. */
export async function overviewOf(mailbox: Mailbox, offsets: Record<PagedList, number>): Promise<Overview> {
  // One row more than a page shows whether another page follows.
  const limit = PAGE_SIZE + 1;
  const nextOffsets: Overview["nextOffsets"] = {};
  function pageOf<Row>(list: PagedList, rows: Row[]): Row[] {
    if (rows.length > PAGE_SIZE) nextOffsets[list] = offsets[list] + PAGE_SIZE;
    return rows.slice(0, PAGE_SIZE);
  }

  const visible = visibleTo(mailbox);
  const messages = await visible.selectAll().orderBy("id", "desc").limit(limit).offset(offsets.messages).execute();
  const { threads, pendingMessages } = await pageOfThreads(mailbox, { limit, offset: offsets.threads });
  const tasks = await pageOfTasks(mailbox, { limit, offset: offsets.tasks });
  const deadLetters = await pageOfDeadLetters(mailbox, { limit, offset: offsets.deadLetters });
  return {
    agents: await listAgents(mailbox),
    messages: pageOf("messages", messages)
      .sort((a, b) => b.seq - a.seq)
      .map((row) => summaryOf(mailbox, row)),
    threads: pageOf("threads", threads),
    tasks: await Promise.all(pageOf("tasks", tasks.rows).map((row) => withTitle(mailbox, row))),
    leases: await listLeases(mailbox),
    deadLetters: pageOf("deadLetters", deadLetters.rows).map((row) => ({
      ...summaryOf(mailbox, row),
      reason: row.reason ?? "expired",
    })),
    counts: { pendingMessages, tasks: tasks.total, openTasks: tasks.open, deadLetters: deadLetters.total },
    nextOffsets,
  };
}
