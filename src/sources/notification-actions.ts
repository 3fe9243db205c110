import { randomUUID } from "node:crypto";
import { InboxError } from "../inbox/error.ts";
import { isoOf, timeOf } from "../inbox/item.ts";
import { DAY } from "../inbox/limits.ts";
import { change, type SourcesContext, type Sql } from "./context.ts";
import {
  EFFECTS,
  type Notification,
  type NotificationAction,
  type NotificationStatus,
  SOURCE_NAMES,
  WAITING,
} from "./model.ts";
import {
  getNotification,
  hasSourceAndStatus,
  type NotificationCondition,
  type NotificationFilter,
  orAll,
} from "./notifications.ts";

/** Applies actions to the stored notifications and queues them. `sendQueuedActions`, or the next sync, sends them to the source. */

/** Queues the action for the chosen notifications, and forgets earlier failures of it. */
async function enqueue(
  sql: Sql,
  chosen: NotificationCondition,
  action: NotificationAction,
  seenAt?: number,
): Promise<void> {
  const notifications = sql.selectFrom("source_notifications").where(chosen);
  const failures = sql.deleteFrom("source_failures").where("type", "=", action.type);
  await failures.where("target_id", "in", notifications.select("id")).execute();
  await sql
    .insertInto("source_actions")
    .columns(["team", "source", "target_id", "key", "type", "action", "seen_at"])
    .expression(
      notifications
        .select(["team", "source", "id"])
        .select(({ val, lit, ref }) => [
          val(randomUUID()).as("key"),
          val(action.type).as("type"),
          val(JSON.stringify(action)).as("action"),
          (seenAt === undefined ? ref("updated_at") : lit(seenAt)).as("seen_at"),
        ]),
    )
    .execute();
}

/** Changes the chosen notifications, queues the same for their sources, and returns how many changed. */
async function applyAction(
  sql: Sql,
  team: string,
  condition: NotificationCondition,
  action: NotificationAction,
): Promise<number> {
  const { from, to } = EFFECTS[action.type];
  const chosen: NotificationCondition = (eb) => eb("team", "=", team).and("status", "in", from).and(condition(eb));
  await enqueue(sql, chosen, action);
  const snoozed_until = action.type === "snooze_until" ? Date.parse(action.until) : to === "Read" ? undefined : 0;
  const update = sql.updateTable("source_notifications").set({ status: to, snoozed_until }).where(chosen);
  return Number((await update.executeTakeFirstOrThrow()).numUpdatedRows);
}

/** Acts on one notification inside the caller's transaction. */
export const actInTransaction = (sql: Sql, team: string, id: string, action: NotificationAction): Promise<number> =>
  applyAction(sql, team, (eb) => eb("id", "=", id), action);

function checkSnooze(status: NotificationStatus, forMs: number): void {
  if (!WAITING.includes(status)) {
    throw new InboxError("conflict", `That notification is ${status}, and would not come back. Leave it as it is.`);
  }
  if (!(forMs > 0 && forMs <= 366 * DAY)) {
    throw new InboxError("invalid", `A snooze ends within the coming year. The time now is ${isoOf(Date.now())}.`);
  }
}

/**
 * Acts on one notification. `seenAt` is its `updatedAt` as the person saw it. If a sync has brought news since, the
 * notification stays listed: an unsubscribe is still sent, and any other action is refused.
 */
export const actOnNotification = (
  context: SourcesContext,
  id: string,
  action: NotificationAction,
  seenAt?: string,
): Promise<Notification> =>
  change(context, async (sql) => {
    const { status, updatedAt } = await getNotification(context, id, sql);
    if (action.type === "snooze_until") checkSnooze(status, Date.parse(action.until) - Date.now());
    const hasNews = seenAt !== undefined && status === "Unread" && timeOf(updatedAt) > timeOf(seenAt);
    if (!hasNews) await actInTransaction(sql, context.team, id, action);
    else if (action.type === "unsubscribe") await enqueue(sql, (eb) => eb("id", "=", id), action, timeOf(seenAt));
    else throw new InboxError("conflict", "There is news on that notification. Look at it first.");
    return getNotification(context, id, sql);
  });

/** Acts on all that `listNotifications` gives for this filter, so not on snoozed ones. Returns how many changed. */
export async function actOnNotifications(
  context: SourcesContext,
  { statuses, sources }: NotificationFilter,
  action: NotificationAction,
): Promise<number> {
  if (!statuses?.length && !sources?.length) {
    throw new InboxError("invalid", "With no filter this would change every notification. Give statuses or sources.");
  }
  const listed = hasSourceAndStatus(orAll(sources, SOURCE_NAMES), orAll(statuses, WAITING));
  return change(context, (sql) =>
    applyAction(sql, context.team, (eb) => eb("snoozed_until", "<=", Date.now()).and(listed(eb)), action),
  );
}
