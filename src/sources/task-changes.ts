import { randomUUID } from "node:crypto";
import type { Actor } from "../inbox/actor.ts";
import { InboxError } from "../inbox/error.ts";
import { checkLength, LIMITS } from "../inbox/limits.ts";
import type { Caller } from "../inbox/store.ts";
import { oneLine, printable } from "../inbox/text.ts";
import { accountOf, notConnected } from "./accounts.ts";
import { change, type SourcesContext, type Sql } from "./context.ts";
import { forgetFailure } from "./failures.ts";
import { addItem, refreshItemTasks, updateItem } from "./item-tasks.ts";
import type { Notification, SourceName, SourceTask, TaskAction, TaskFields } from "./model.ts";
import { actInTransaction } from "./notification-actions.ts";
import { getNotification } from "./notifications.ts";
import { columnsOf, requireTask, taskOf, tasksOf } from "./task-rows.ts";

/** Creates and updates tasks here, and queues the same for their sources. */

export interface TaskCreation extends Partial<Omit<TaskFields, "status">> {
  /** By default Todoist when it is connected, else the inbox. */
  provider?: "todoist" | "inbox";
}

/** The fields that were given, checked and fit to store. */
function parseFields({ title, body, projectName, ...rest }: Partial<TaskFields>): Partial<TaskFields> {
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

/** The id of the notification's active task with this provider, or with any if none is given. */
const activeTaskIdOf = ({ tasks }: Notification, provider: TaskCreation["provider"]): string | undefined =>
  tasks?.find((task) => task.status === "Active" && task.provider === (provider ?? task.provider))?.id;

/**
 * Makes a task of a notification, which is then read. While that task is active, asking again returns it.
 * `itemCaller` is called only when the task becomes an item.
 */
export async function createTask(
  context: SourcesContext,
  notificationId: string,
  { provider, ...given }: TaskCreation,
  itemCaller: () => Promise<Omit<Caller, "store">>,
): Promise<SourceTask> {
  const { database, team } = context;
  await refreshItemTasks(context);
  const notification = await getNotification(context, notificationId);
  const { title, body = "", url } = notification;
  const fields: TaskFields = {
    title,
    body,
    priority: 4,
    dueAt: null,
    projectName: null,
    ...parseFields(given),
    status: "Active",
  };
  const source = provider ?? ((await accountOf(database.read, team, "todoist")) ? "todoist" : "inbox");

  const earlier = activeTaskIdOf(notification, provider);
  if (earlier) return taskOf(await requireTask(database.read, team, earlier));
  const item = source === "inbox" ? await addItem(context, await itemCaller(), fields, url) : undefined;

  async function insert(sql: Sql): Promise<string> {
    const id = randomUUID();
    const task = item ? fields : { ...fields, body: [fields.body, url].filter(Boolean).join("\n\n") };
    if (source !== "inbox") {
      if (!(await accountOf(sql, team, source))) throw notConnected(source);
      await forgetFailure(sql, notificationId, "create_task");
      await enqueue(sql, team, source, id, { type: "create_task", task });
    }
    await sql
      .insertInto("source_tasks")
      .values({ id, team, source, ref: "{}", pass: "", url: item && url, ...columnsOf(task), ...item })
      .execute();
    return id;
  }

  return change(context, async (sql) => {
    const concurrent = activeTaskIdOf(await getNotification(context, notificationId, sql), provider);
    if (concurrent) return taskOf(await requireTask(sql, team, concurrent));
    const sameItem = tasksOf(sql, team).select("id").where("source", "=", "inbox");
    const joined = item && (await sameItem.where("remote_id", "=", item.remote_id).executeTakeFirst());
    const id = joined?.id ?? (await insert(sql));
    await sql
      .updateTable("source_notifications")
      .set(item ? { item_task_id: id } : { task_id: id })
      .where("id", "=", notificationId)
      .execute();
    await actInTransaction(sql, team, notificationId, { type: "mark_read" });
    return taskOf(await requireTask(sql, team, id));
  });
}

/** The fields of the patch that differ. Only these are sent, so a retry does nothing and no other edit is undone. */
const changedFields = (task: SourceTask, patch: Partial<TaskFields>): Partial<TaskFields> =>
  Object.fromEntries(Object.entries(patch).filter(([name, value]) => task[name as keyof TaskFields] !== value));

/** Changes a task here at once. It makes no request: `sendQueuedActions` or the next sync sends it to the source. */
export async function updateTask(
  context: SourcesContext,
  id: string,
  given: Partial<TaskFields>,
  actor: Actor,
): Promise<SourceTask> {
  const { database, team } = context;
  const wanted = parseFields(given);
  if (Object.keys(wanted).length === 0) throw new InboxError("invalid", "The patch is empty. Say what should change.");
  await refreshItemTasks(context);
  const seen = await requireTask(database.read, team, id);
  if (seen.source === "inbox") await updateItem(context, seen, changedFields(taskOf(seen), wanted), actor);

  return change(context, async (sql) => {
    const task = taskOf(await requireTask(sql, team, id));
    const patch = changedFields(task, wanted);
    if (Object.keys(patch).length === 0) return task;
    if (task.provider === "todoist" && task.status === "Deleted") {
      throw new InboxError("conflict", "Todoist cannot change or restore a deleted task. Make a new one.");
    }
    await sql
      .updateTable("source_tasks")
      .set(columnsOf({ ...task, ...patch }))
      .where("id", "=", id)
      .execute();
    await forgetFailure(sql, id, "update_task");
    if (task.provider !== "inbox") await enqueue(sql, team, task.provider, id, { type: "update_task", patch });
    return { ...task, ...patch };
  });
}
