import type { Kysely, Selectable } from "kysely";
import { InboxError } from "../inbox/error.ts";
import { isoOf } from "../inbox/item.ts";
import { excerpt } from "../inbox/text.ts";
import { type Mailbox, type MailboxTransaction, scoped } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { newId } from "./names.ts";
import type { MailboxTables, MailboxTaskStatus } from "./schema.ts";

/** Shared queries and updates for tasks and their entries. An entry is a message in a task, or an artifact. */

export type MailboxTaskRow = Selectable<MailboxTables["mailbox_tasks"]>;
export type MailboxTask = Awaited<ReturnType<typeof withHistory>>;

/** A part of an entry, as A2A defines it. The tools write only text; other kinds are stored unchanged. */
export type Part = { type: "text"; text: string } | { type: "file" | "data"; [key: string]: unknown };

export interface TaskEntry {
  /** The caller's own id for its message: A2A's `messageId`, or a `dedup_key`. */
  id?: string;
  kind: MailboxTables["mailbox_task_entries"]["kind"];
  parts: Part[];
  name?: string;
  description?: string;
}

export const OPEN: MailboxTaskStatus[] = ["submitted", "working", "input-required"];
export const ENDED: MailboxTaskStatus[] = ["completed", "failed", "canceled"];

export const partsOf = (message: string | Part[]): Part[] =>
  typeof message === "string" ? [{ type: "text", text: message }] : message;

/** Selects the tasks that the caller may see. */
export function tasksOf({ team, boundTo }: Mailbox, sql: Kysely<MailboxTables>) {
  const tasks = sql.selectFrom("mailbox_tasks").selectAll().where("team", "=", team);
  return boundTo === undefined ? tasks : tasks.where((row) => row.or({ from_agent: boundTo, to_agent: boundTo }));
}

export async function requireTask(mailbox: Mailbox, sql: Kysely<MailboxTables>, id: string): Promise<MailboxTaskRow> {
  const row = await tasksOf(mailbox, sql).where("id", "=", id).executeTakeFirst();
  if (row) return row;
  throw refusalWithHint("not-found", { hint: "task", problem: `There is no task ${excerpt(id, 60)}.` });
}

export const taskOf = ({ database }: Mailbox, { team, came_by_a2a, ...row }: MailboxTaskRow) => ({
  ...row,
  session_id: row.session_id ?? undefined,
  metadata: JSON.parse(database.cipher.open(row.metadata)) as Record<string, unknown>,
  created_at: isoOf(row.created_at),
  updated_at: isoOf(row.updated_at),
});

export const entriesOf = (sql: Kysely<MailboxTables>, { team, id }: MailboxTaskRow) =>
  sql.selectFrom("mailbox_task_entries").where("team", "=", team).where("task_id", "=", id);

export async function withHistory(mailbox: Mailbox, sql: Kysely<MailboxTables>, row: MailboxTaskRow) {
  const entries = (await entriesOf(sql, row).selectAll().orderBy("seq").execute()).map((entry) => ({
    id: entry.id,
    role: entry.kind,
    ...(JSON.parse(mailbox.database.cipher.open(entry.content)) as Omit<TaskEntry, "id" | "kind">),
    created_at: isoOf(entry.created_at),
  }));
  return {
    ...taskOf(mailbox, row),
    messages: entries.filter(({ role }) => role !== "artifact"),
    artifacts: entries.flatMap(({ role, ...artifact }) => (role === "artifact" ? artifact : [])),
  };
}

export async function addEntry(
  { database }: Mailbox,
  { sql }: MailboxTransaction,
  task: MailboxTaskRow,
  entry: TaskEntry,
  at = Date.now(),
) {
  const { id = newId("part", at), kind, ...content } = entry;
  const values = { team: task.team, task_id: task.id, id, kind, created_at: at };
  await sql
    .insertInto("mailbox_task_entries")
    .values({ ...values, content: database.cipher.seal(JSON.stringify(content)) })
    .execute();
}

/** Finds the task that matches `tasks` and already has an entry with the same id and content. */
export async function findTaskWithEntry(
  mailbox: Mailbox,
  sql: Kysely<MailboxTables>,
  tasks: Partial<MailboxTaskRow>,
  { id, parts }: Pick<TaskEntry, "id" | "parts">,
) {
  if (id === undefined) return undefined;
  const entries = sql.selectFrom("mailbox_task_entries").where("team", "=", mailbox.team).where("id", "=", id);
  for (const { task_id, content } of await entries.select(["task_id", "content"]).execute()) {
    if (mailbox.database.cipher.open(content) !== JSON.stringify({ parts })) continue;
    const task = await tasksOf(mailbox, sql)
      .where("id", "=", task_id)
      .where((row) => row.and(tasks))
      .executeTakeFirst();
    if (task) return task;
  }
  return undefined;
}

/** Wakes the watchers of the team's mailbox, of the task and of its assignee. */
export function signalTask(mailbox: Mailbox, transaction: MailboxTransaction, { id, to_agent }: MailboxTaskRow): void {
  transaction.signal(scoped(mailbox), scoped(mailbox, "task", id), scoped(mailbox, "agent", to_agent));
}

/** Sets a task's status and adds entries to it. The caller must hold the task's lock. */
export async function updateTask(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  task: MailboxTaskRow,
  status: MailboxTaskStatus,
  entries: TaskEntry[],
) {
  if (ENDED.includes(task.status)) {
    throw new InboxError("conflict", `Task ${task.id} is already ${task.status} and cannot change. Submit a new task.`);
  }
  for (const entry of entries) await addEntry(mailbox, transaction, task, entry);
  // Always later than before, so that a waiter can tell that something changed.
  const updated_at = Math.max(Date.now(), task.updated_at + 1);
  await transaction.sql
    .updateTable("mailbox_tasks")
    .set({ status, updated_at })
    .where("team", "=", task.team)
    .where("id", "=", task.id)
    .execute();
  signalTask(mailbox, transaction, task);
  // A question to the person is obsolete once the task has ended, or has left `input-required`.
  if (task.status === "input-required" || ENDED.includes(status)) {
    const questions = transaction.sql
      .updateTable("mailbox_questions")
      .where("team", "=", task.team)
      .where("task_id", "=", task.id);
    await questions.set({ is_moot: 1 }).execute();
  }
  return { ...task, status, updated_at };
}
