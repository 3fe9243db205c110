import type { Kysely, Selectable } from "kysely";
import { InboxError } from "../inbox/error.ts";
import { isoOf } from "../inbox/item.ts";
import { excerpt } from "../inbox/text.ts";
import { type Change, type Mailbox, scoped } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { newId } from "./names.ts";
import type { Tables, TaskStatus } from "./schema.ts";

export type TaskRow = Selectable<Tables["mailbox_tasks"]>;
export type Task = Awaited<ReturnType<typeof withHistory>>;

/** As A2A has them. The tools write text; other kinds are kept as they come. */
export type Part = { type: "text"; text: string } | { type: "file" | "data"; [key: string]: unknown };

export interface Entry {
  /** The caller's own id for its message: A2A's `messageId`, or a `dedup_key`. */
  id?: string;
  kind: Tables["mailbox_task_entries"]["kind"];
  parts: Part[];
  name?: string;
  description?: string;
}

export const OPEN: TaskStatus[] = ["submitted", "working", "input-required"];
export const ENDED: TaskStatus[] = ["completed", "failed", "canceled"];

export const partsOf = (message: string | Part[]): Part[] =>
  typeof message === "string" ? [{ type: "text", text: message }] : message;

/** The tasks that the visitor may see. */
export function tasksOf({ team, boundTo }: Mailbox, sql: Kysely<Tables>) {
  const tasks = sql.selectFrom("mailbox_tasks").selectAll().where("team", "=", team);
  return boundTo === undefined ? tasks : tasks.where((row) => row.or({ from_agent: boundTo, to_agent: boundTo }));
}

export async function requireTask(mailbox: Mailbox, sql: Kysely<Tables>, id: string): Promise<TaskRow> {
  const row = await tasksOf(mailbox, sql).where("id", "=", id).executeTakeFirst();
  if (row) return row;
  throw refusalWithHint("not-found", { hint: "task", problem: `There is no task ${excerpt(id, 60)}.` });
}

export const taskOf = ({ database }: Mailbox, { team, came_by_a2a, ...row }: TaskRow) => ({
  ...row,
  session_id: row.session_id ?? undefined,
  metadata: JSON.parse(database.cipher.open(row.metadata)) as Record<string, unknown>,
  created_at: isoOf(row.created_at),
  updated_at: isoOf(row.updated_at),
});

export const entriesOf = (sql: Kysely<Tables>, { team, id }: TaskRow) =>
  sql.selectFrom("mailbox_task_entries").where("team", "=", team).where("task_id", "=", id);

export async function withHistory(mailbox: Mailbox, sql: Kysely<Tables>, row: TaskRow) {
  const entries = (await entriesOf(sql, row).selectAll().orderBy("seq").execute()).map((entry) => ({
    id: entry.id,
    role: entry.kind,
    ...(JSON.parse(mailbox.database.cipher.open(entry.content)) as Omit<Entry, "id" | "kind">),
    created_at: isoOf(entry.created_at),
  }));
  return {
    ...taskOf(mailbox, row),
    messages: entries.filter(({ role }) => role !== "artifact"),
    artifacts: entries.flatMap(({ role, ...artifact }) => (role === "artifact" ? artifact : [])),
  };
}

export async function addEntry({ database }: Mailbox, { sql }: Change, task: TaskRow, entry: Entry, at = Date.now()) {
  const { id = newId("part", at), kind, ...content } = entry;
  const values = { team: task.team, task_id: task.id, id, kind, created_at: at };
  await sql
    .insertInto("mailbox_task_entries")
    .values({ ...values, content: database.cipher.seal(JSON.stringify(content)) })
    .execute();
}

/** Which of `tasks` holds this very message already: the same id, and the same words. */
export async function taskHolding(
  mailbox: Mailbox,
  sql: Kysely<Tables>,
  tasks: Partial<TaskRow>,
  { id, parts }: Pick<Entry, "id" | "parts">,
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

/** Wakes those who watch the team's mailbox, the task or its assignee. */
export function announceTask(mailbox: Mailbox, change: Change, { id, to_agent }: TaskRow): void {
  change.signal(scoped(mailbox), scoped(mailbox, "task", id), scoped(mailbox, "agent", to_agent));
}

/** Under the task's lock. */
export async function advance(mailbox: Mailbox, change: Change, task: TaskRow, status: TaskStatus, entries: Entry[]) {
  if (ENDED.includes(task.status)) {
    throw new InboxError("conflict", `Task ${task.id} is already ${task.status} and cannot change. Submit a new task.`);
  }
  for (const entry of entries) await addEntry(mailbox, change, task, entry);
  // Always later than before, so that a waiter can tell that something changed.
  const updated_at = Math.max(Date.now(), task.updated_at + 1);
  await change.sql
    .updateTable("mailbox_tasks")
    .set({ status, updated_at })
    .where("team", "=", task.team)
    .where("id", "=", task.id)
    .execute();
  announceTask(mailbox, change, task);
  // Once the task has moved on, what the person was asked about it is moot.
  if (task.status === "input-required" || ENDED.includes(status)) {
    const questions = change.sql
      .updateTable("mailbox_questions")
      .where("team", "=", task.team)
      .where("task_id", "=", task.id);
    await questions.set({ is_moot: 1 }).execute();
  }
  return { ...task, status, updated_at };
}
