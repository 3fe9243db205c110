import { excerpt } from "../../inbox/text.ts";
import { listAgents } from "../../mailbox/agents.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { listDeadLetters } from "../../mailbox/dead-letters.ts";
import { listLeases } from "../../mailbox/leases.ts";
import type { Message } from "../../mailbox/message.ts";
import { messagesSince } from "../../mailbox/overview.ts";
import { markdownOf, textOf } from "../../mailbox/parts.ts";
import { type Entry, entriesOf, type Task, type TaskRow, tasksOf } from "../../mailbox/task.ts";

const MESSAGES = 200;
const OTHERS = 50;

type Heading = Pick<Message, "id" | "thread_id" | "sender" | "recipient" | "subject" | "created_at">;

/** The latest of everything, without bodies. */
export interface Overview {
  agents: { name: string; role: string; online: boolean; status: string; note?: string; last_active: string }[];
  messages: (Heading & Pick<Message, "status" | "priority">)[];
  tasks: (Pick<TaskRow, "id" | "from_agent" | "to_agent" | "status" | "updated_at"> & { title: string })[];
  leases: { resource_id: string; agent_id: string; lease_type: string; fence: number; expires_at: string }[];
  deadLetters: (Heading & { reason: string })[];
  deadLetterCount: number;
}

async function latestTasks(mailbox: Mailbox): Promise<Overview["tasks"]> {
  const { read, cipher } = mailbox.database;
  const rows = await tasksOf(mailbox, read).orderBy("updated_at", "desc").orderBy("id").limit(OTHERS).execute();
  const tasks = [];
  for (const row of rows) {
    const first = await entriesOf(read, row).select("content").orderBy("seq").limit(1).executeTakeFirst();
    const { parts }: Pick<Entry, "parts"> = first ? JSON.parse(cipher.open(first.content)) : { parts: [] };
    const { id, from_agent, to_agent, status, updated_at } = row;
    tasks.push({ id, from_agent, to_agent, status, updated_at, title: excerpt(textOf(parts), 120) });
  }
  return tasks;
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
export async function overviewOf(mailbox: Mailbox): Promise<Overview> {
  const dead = await listDeadLetters(mailbox, { limit: OTHERS, offset: 0 });
  return {
    agents: await listAgents(mailbox),
    messages: (await messagesSince(mailbox, 0, MESSAGES)).map(({ body, attachments, ...heading }) => heading),
    tasks: await latestTasks(mailbox),
    leases: await listLeases(mailbox),
    deadLetters: dead.entries.map(({ body, attachments, ...heading }) => heading),
    deadLetterCount: dead.total,
  };
}
