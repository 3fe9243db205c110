import * as z from "zod";
import { excerpt } from "../../inbox/text.ts";
import { listAgents } from "../../mailbox/agents.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { pageOfDeadLetters } from "../../mailbox/dead-letters.ts";
import { listLeases } from "../../mailbox/leases.ts";
import { involving, type Message, type MessageRow, messageOf, messagesOf } from "../../mailbox/message.ts";
import { markdownOf, textOf } from "../../mailbox/parts.ts";
import { type Entry, entriesOf, type Task, type TaskRow } from "../../mailbox/task.ts";
import { pageOfTasks } from "../../mailbox/task-list.ts";
import { pageOfThreads, type ThreadSummary } from "./threads.ts";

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

type Heading = Pick<Message, "id" | "thread_id" | "sender" | "recipient" | "subject" | "created_at">;

/** One page of everything, without bodies. */
export interface Overview {
  agents: { name: string; role: string; online: boolean; status: string; note?: string; last_active: string }[];
  messages: (Heading & Pick<Message, "status" | "priority">)[];
  threads: ThreadSummary[];
  tasks: (Pick<TaskRow, "id" | "from_agent" | "to_agent" | "status" | "updated_at"> & { title: string })[];
  leases: { resource_id: string; agent_id: string; lease_type: string; fence: number; expires_at: string }[];
  deadLetters: (Heading & { reason: string })[];
  /** These count everything, so the overview also changes when something on a later page does. */
  counts: { pendingMessages: number; tasks: number; openTasks: number; deadLetters: number };
  /** Where the next page of a list starts, if it has one. */
  nextOffsets: Partial<Record<PagedList, number>>;
}

async function withTitle({ database: { read, cipher } }: Mailbox, row: TaskRow): Promise<Overview["tasks"][number]> {
  const first = await entriesOf(read, row).select("content").orderBy("seq").limit(1).executeTakeFirst();
  const { parts }: Pick<Entry, "parts"> = first ? JSON.parse(cipher.open(first.content)) : { parts: [] };
  const { id, from_agent, to_agent, status, updated_at } = row;
  return { id, from_agent, to_agent, status, updated_at, title: excerpt(textOf(parts), 120) };
}

function headingOf(mailbox: Mailbox, row: MessageRow) {
  const { body, attachments, ...heading } = messageOf(mailbox, row);
  return heading;
}

const asProse = <Said extends Pick<Entry, "parts">>({ parts, ...said }: Said) => ({
  ...said,
  text: parts.map(markdownOf).join("\n\n"),
});

export type ReadableTask = ReturnType<typeof readable>;

/** With its files and data as text, which is all that the page draws. */
export const readable = (task: Task) => ({
  ...task,
  messages: task.messages.map(asProse),
  artifacts: task.artifacts.map(asProse),
});

/** Only reads: nothing is fetched, acked or expired by being looked at. */
export async function overviewOf(mailbox: Mailbox, offsets: Record<PagedList, number>): Promise<Overview> {
  const { read } = mailbox.database;
  // One row more than a page shows whether another page follows.
  const limit = PAGE_SIZE + 1;
  const nextOffsets: Overview["nextOffsets"] = {};
  function pageOf<Row>(list: PagedList, rows: Row[]): Row[] {
    if (rows.length > PAGE_SIZE) nextOffsets[list] = offsets[list] + PAGE_SIZE;
    return rows.slice(0, PAGE_SIZE);
  }

  const visible = messagesOf(mailbox, read).where(involving(mailbox.boundTo));
  const messages = await visible.selectAll().orderBy("id", "desc").limit(limit).offset(offsets.messages).execute();
  const { threads, pendingMessages } = await pageOfThreads(mailbox, { limit, offset: offsets.threads });
  const tasks = await pageOfTasks(mailbox, { limit, offset: offsets.tasks });
  const deadLetters = await pageOfDeadLetters(mailbox, { limit, offset: offsets.deadLetters });
  return {
    agents: await listAgents(mailbox),
    messages: pageOf("messages", messages)
      .sort((a, b) => b.seq - a.seq)
      .map((row) => headingOf(mailbox, row)),
    threads: pageOf("threads", threads),
    tasks: await Promise.all(pageOf("tasks", tasks.rows).map((row) => withTitle(mailbox, row))),
    leases: await listLeases(mailbox),
    deadLetters: pageOf("deadLetters", deadLetters.rows).map((row) => ({
      ...headingOf(mailbox, row),
      reason: row.reason ?? "expired",
    })),
    counts: { pendingMessages, tasks: tasks.total, openTasks: tasks.open, deadLetters: deadLetters.total },
    nextOffsets,
  };
}
