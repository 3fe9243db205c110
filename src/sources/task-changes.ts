import { randomUUID } from "node:crypto";
import type { Actor } from "../inbox/actor.ts";
import { InboxError } from "../inbox/error.ts";
import { checkLength, LIMITS } from "../inbox/limits.ts";
import type { Caller } from "../inbox/store.ts";
import { oneLine, printable } from "../inbox/text.ts";
import { accountOf, notConnected } from "./accounts.ts";
import { change, type SourcesContext, type Sql } from "./context.ts";
import { addItem, followItems, updateItem } from "./item-tasks.ts";
import type { Notification, SourceName, Task, TaskFields } from "./model.ts";
import { actWithin, getNotification } from "./notifications.ts";
import type { TaskAction } from "./queue.ts";
import type { TaskRow } from "./schema.ts";
import { columnsOf, requireTask, taskOf, tasksOf } from "./task-rows.ts";

export interface TaskCreation extends Partial<Omit<TaskFields, "status">> {
  /** By default Todoist when it is connected, else the inbox. */
  provider?: "todoist" | "inbox";
}

/** The fields that were given, checked and fit to store. */
function cleaned({ title, body, projectName, ...rest }: Partial<TaskFields>): Partial<TaskFields> {
  const line = (what: string, text: string): string => {
    checkLength(what, text, LIMITS.line);
    if (oneLine(text)) return oneLine(text);
    throw new InboxError("invalid", `The ${what} is empty. Give one, or leave it out.`);
  };
  checkLength("body", body ?? "", LIMITS.text);
  const fields = {
    ...rest,
    title: title === undefined ? title : line("title", title),
    body: body && printable(body),
    projectName: typeof projectName === "string" ? line("project's name", projectName) : projectName,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

const enqueue = (sql: Sql, team: string, source: SourceName, target_id: string, action: TaskAction) =>
  sql
    .insertInto("source_actions")
    .values({ team, source, target_id, key: randomUUID(), type: action.type, action: JSON.stringify(action) })
    .execute();

async function activeTaskOf(sql: Sql, team: string, { taskId }: Notification): Promise<TaskRow | undefined> {
  const row = taskId === undefined ? undefined : await requireTask(sql, team, taskId);
  return row?.status === "Active" ? row : undefined;
}

/**
 * Makes a task of a notification, which is then read. While that task is active, asking again returns it.
 * `whose` is asked only when the task becomes an item.
 */
export async function createTask(
  context: SourcesContext,
  notificationId: string,
  { provider, ...given }: TaskCreation,
  whose: () => Promise<Omit<Caller, "store">>,
): Promise<Task> {
  const { database, team } = context;
  const notification = await getNotification(context, notificationId);
  const { title, body = "", url } = notification;
  const fields: TaskFields = {
    title,
    body,
    priority: 4,
    dueAt: null,
    projectName: null,
    ...cleaned(given),
    status: "Active",
  };
  const source = provider ?? ((await accountOf(database.read, team, "todoist")) ? "todoist" : "inbox");

  await followItems(context);
  const isRepeat = (row?: TaskRow): row is TaskRow => row !== undefined && (!provider || row.source === provider);
  const earlier = await activeTaskOf(database.read, team, notification);
  if (isRepeat(earlier)) return taskOf(earlier);
  const item = source === "inbox" ? await addItem(context, await whose(), fields, url) : undefined;

  async function insert(sql: Sql): Promise<string> {
    const id = randomUUID();
    const task = item ? fields : { ...fields, body: [fields.body, url].filter(Boolean).join("\n\n") };
    if (source !== "inbox") {
      if (!(await accountOf(sql, team, source))) throw notConnected(source);
      await enqueue(sql, team, source, id, { type: "create_task", task });
    }
    await sql
      .insertInto("source_tasks")
      .values({ id, team, source, ref: "{}", pass: "", url: item && url, ...columnsOf(task), ...item })
      .execute();
    return id;
  }

  return change(context, async (sql) => {
    const rival = await activeTaskOf(sql, team, await getNotification(context, notificationId, sql));
    if (isRepeat(rival)) return taskOf(rival);
    const sameItem = tasksOf(sql, team).select("id").where("source", "=", "inbox");
    const joined = item && (await sameItem.where("remote_id", "=", item.remote_id).executeTakeFirst());
    const task_id = joined?.id ?? (await insert(sql));
    await sql.updateTable("source_notifications").set({ task_id }).where("id", "=", notificationId).execute();
    await actWithin(sql, team, notificationId, { type: "mark_read" });
    return taskOf(await requireTask(sql, team, task_id));
  });
}

/** Only what differs is sent, so a retry does nothing and nobody else's edit to another field is undone. */
const differences = (task: Task, patch: Partial<TaskFields>): Partial<TaskFields> =>
  Object.fromEntries(Object.entries(patch).filter(([name, value]) => task[name as keyof TaskFields] !== value));

/** Takes effect here at once, and makes no request: `deliver` or the next sync carries it to the source. */
export async function updateTask(
  context: SourcesContext,
  id: string,
  given: Partial<TaskFields>,
  actor: Actor,
): Promise<Task> {
  const { database, team } = context;
  const wanted = cleaned(given);
  if (Object.keys(wanted).length === 0) throw new InboxError("invalid", "The patch is empty. Say what should change.");
  await followItems(context);
  const seen = await requireTask(database.read, team, id);
  if (seen.source === "inbox") await updateItem(context, seen, differences(taskOf(seen), wanted), actor);

  return change(context, async (sql) => {
    const task = taskOf(await requireTask(sql, team, id));
    const patch = differences(task, wanted);
    if (Object.keys(patch).length === 0) return task;
    if (task.provider === "todoist" && task.status === "Deleted") {
      throw new InboxError("conflict", "Todoist cannot change or restore a deleted task. Make a new one.");
    }
    await sql
      .updateTable("source_tasks")
      .set(columnsOf({ ...task, ...patch }))
      .where("id", "=", id)
      .execute();
    if (task.provider !== "inbox") await enqueue(sql, team, task.provider, id, { type: "update_task", patch });
    return { ...task, ...patch };
  });
}
