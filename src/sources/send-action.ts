import type { Selectable } from "kysely";
import { debugError } from "../inbox/debug.ts";
import type { Sql } from "./context.ts";
import type { SyncLease } from "./lease.ts";
import type { NotificationAction, TaskAction, TaskFields } from "./model.ts";
import type { SourceTables } from "./schema.ts";
import { isSourceError, SourceError } from "./source-error.ts";
import { storeNotifications } from "./store-page.ts";

/** Makes the requests for one queued action. */

export type QueuedAction = Selectable<SourceTables["source_actions"]>;

export interface SendResult {
  /** `superseded`: the notification has news that the person had not seen, so the source was left to show it. */
  kind: "sent" | "superseded";
  /** What to store in the transaction that takes the action off the queue. */
  store?(sql: Sql): Promise<unknown>;
}

const remoteTaskOf = ({ context }: SyncLease, id: string) =>
  context.database.read.selectFrom("source_tasks").select(["remote_id", "ref"]).where("id", "=", id).executeTakeFirst();

async function createTask(
  lease: SyncLease,
  { target_id: id, key }: QueuedAction,
  task: TaskFields,
): Promise<SendResult> {
  const { source, session, context, name } = lease;
  // The source may have made the task despite an error, and a sync may have found it since.
  if ((await remoteTaskOf(lease, id))?.remote_id) return { kind: "sent" };
  const remote_id = await source.createTask?.(session, task, key);
  if (remote_id === undefined) return { kind: "sent" };
  async function store(sql: Sql): Promise<void> {
    // If an earlier reply was lost, a sync may have fetched the task as someone else's.
    const copy = sql.deleteFrom("source_tasks").where((eb) => eb.and({ team: context.team, source: name, remote_id }));
    await copy.where("id", "<>", id).execute();
    await sql.updateTable("source_tasks").set({ remote_id }).where("id", "=", id).execute();
  }
  return { kind: "sent", store };
}

async function updateTask(
  lease: SyncLease,
  { target_id: id, key }: QueuedAction,
  patch: Partial<TaskFields>,
): Promise<SendResult | undefined> {
  const { source, session } = lease;
  const row = await remoteTaskOf(lease, id);
  if (row?.remote_id === null) return undefined;
  if (row) await source.updateTask?.(session, { remoteId: row.remote_id, ref: JSON.parse(row.ref) }, patch, key);
  return { kind: "sent" };
}

/** Ignores the error for a subscription that does not exist, so that the delete that follows is still sent. */
function unlessMissing(error: unknown): void {
  if (!isSourceError(error, "missing")) throw error;
  debugError("unsubscribe", error);
}

/** Marking read or deleting covers a whole thread at the source, so neither is sent once the thread has news. */
async function actOnNotification(
  { source, session, context }: SyncLease,
  { target_id: id, seen_at }: QueuedAction,
  action: NotificationAction,
): Promise<SendResult> {
  const notifications = context.database.read.selectFrom("source_notifications").selectAll();
  const row = await notifications.where("id", "=", id).executeTakeFirst();
  if (!row) return { kind: "sent" };
  const target = { remoteId: row.remote_id, ref: JSON.parse(row.ref) };

  if (action.type === "unsubscribe") await source.unsubscribe?.(session, target).catch(unlessMissing);
  let isUnreadThere = false;
  if (action.type !== "snooze_until") {
    if (row.updated_at > (seen_at ?? Infinity)) return { kind: "superseded" };
    const latest = await source.fetchNotification?.(session, target);
    isUnreadThere = latest?.status === "Unread";
    if (latest && isUnreadThere && latest.updatedAt > row.updated_at) {
      const origin = { team: row.team, source: row.source, feed: row.feed, pass: row.pass };
      return { kind: "superseded", store: (sql) => storeNotifications(sql, origin, [latest]) };
    }
  }
  const sent: NotificationAction = action.type === "unsubscribe" ? { type: "delete" } : action;
  const remote_status = await source.act?.(session, target, sent).catch((error) => {
    // GitHub also answers 404 for want of a permission, and this thread was there a moment ago.
    const isRefusal = isUnreadThere && isSourceError(error, "missing");
    throw isRefusal ? new SourceError(row.source, { ...error.problem, kind: "refused" }) : error;
  });
  if (!remote_status) return { kind: "sent" };
  const store = (sql: Sql) =>
    sql.updateTable("source_notifications").set({ remote_status }).where("id", "=", id).execute();
  return { kind: "sent", store };
}

/** Does one action at the source. Undefined if it has to wait until a sync has found its task there. */
export function sendAction(lease: SyncLease, queued: QueuedAction): Promise<SendResult | undefined> {
  const action: NotificationAction | TaskAction = JSON.parse(queued.action);
  if (action.type === "create_task") return createTask(lease, queued, action.task);
  if (action.type === "update_task") return updateTask(lease, queued, action.patch);
  return actOnNotification(lease, queued, action);
}
