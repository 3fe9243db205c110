import { type Mailbox, requireMayRead } from "./context.ts";
import { ENDED, type MailboxTaskRow, OPEN, taskOf, tasksOf } from "./task-rows.ts";
import type { MailboxInput } from "./tools.ts";

/** Lists and counts tasks, a page at a time. */

/**
 * Which tasks to list. Without an agent, it is all that the caller may see. `since` is compared with a task's latest
 * change.
 */
export type TaskFilter = Partial<MailboxInput<"a2a_list_tasks">> & { limit: number; since?: number };

/** One page of tasks, and how many there are in all. Open ones come first, so that finished ones never hide them. */
export async function pageOfTasks(mailbox: Mailbox, { agent, role, limit, offset = 0, since }: TaskFilter) {
  let tasks = tasksOf(mailbox, mailbox.database.read);
  if (since) tasks = tasks.where("updated_at", ">=", since);
  if (agent !== undefined) {
    requireMayRead(mailbox, agent);
    tasks = tasks.where(role === "from" ? "from_agent" : "to_agent", "=", agent);
  }
  const counts = await tasks
    .clearSelect()
    .select(({ fn }) => [
      fn.countAll<number>().as("total"),
      fn.countAll<number>().filterWhere("status", "in", OPEN).as("open"),
    ])
    .executeTakeFirstOrThrow();

  const latest = tasks.orderBy("updated_at", "desc").orderBy("id", "desc");
  const open = await latest.where("status", "in", OPEN).limit(limit).offset(offset).execute();
  const ended = await latest
    .where("status", "in", ENDED)
    .limit(limit - open.length)
    .offset(Math.max(0, offset - counts.open))
    .execute();
  // A task that ended between the two queries is in both.
  const rows: MailboxTaskRow[] = [...open, ...ended.filter(({ id }) => !open.some((task) => task.id === id))];
  return { ...counts, rows };
}

export async function listTasks(mailbox: Mailbox, filter: TaskFilter) {
  const { total, open, rows } = await pageOfTasks(mailbox, filter);
  return { count: rows.length, total, open, tasks: rows.map((row) => taskOf(mailbox, row)) };
}
