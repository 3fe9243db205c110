import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import { InboxError } from "../inbox/error.ts";
import { isoOf } from "../inbox/item.ts";
import { excerpt } from "../inbox/text.ts";
import type { SourcesContext, Sql } from "./context.ts";
import {
  NOTIFICATION_STATUSES,
  type Notification,
  type NotificationStatus,
  type Paged,
  SOURCE_NAMES,
  type SourceName,
  WAITING,
} from "./model.ts";
import { detailsOf } from "./notification-details.ts";
import { pageOf } from "./paging.ts";
import type { NotificationRow, SourceTables } from "./schema.ts";

/** Reads the stored notifications. Nothing here calls a source. */

export interface NotificationFilter {
  statuses?: readonly NotificationStatus[];
  sources?: readonly SourceName[];
}

export interface NotificationQuery extends NotificationFilter {
  includeSnoozed?: boolean;
  taskId?: string;
  oldestFirst?: boolean;
  pageToken?: string;
  limit?: number;
}

export const orAll = <Value>(some: readonly Value[] | undefined, all: readonly Value[]): Value[] => [
  ...new Set(some?.length ? some : all),
];

const notificationOf = (row: NotificationRow): Notification => ({
  id: row.id,
  source: row.source,
  status: row.status,
  title: row.title,
  body: row.body || undefined,
  reason: row.reason,
  place: row.place ?? undefined,
  url: row.url ?? undefined,
  updatedAt: isoOf(row.updated_at),
  snoozedUntil: row.snoozed_until > Date.now() ? isoOf(row.snoozed_until) : undefined,
  taskId: row.task_id ?? row.item_task_id ?? undefined,
});

async function notificationsOf(sql: Sql, rows: NotificationRow[]): Promise<Notification[]> {
  const details = await detailsOf(sql, rows);
  return rows.map((row) => ({ ...notificationOf(row), ...details(row) }));
}

const ofTeam = (sql: Sql, team: string) => sql.selectFrom("source_notifications").where("team", "=", team);

/** Newest first; unread and read ones unless told otherwise. A task's notifications are found in any state. */
export async function listNotifications(
  context: SourcesContext,
  query: NotificationQuery = {},
): Promise<Paged<Notification>> {
  const { taskId, includeSnoozed = taskId !== undefined } = query;
  const all = ofTeam(context.database.read, context.team);
  const awake = includeSnoozed ? all : all.where("snoozed_until", "<=", Date.now());
  const sources = orAll(query.sources, SOURCE_NAMES);
  const statuses = orAll(query.statuses, taskId ? NOTIFICATION_STATUSES : WAITING);
  const lists = taskId
    ? (["task_id", "item_task_id"] as const).map((link) =>
        awake.where(link, "=", taskId).where(hasSourceAndStatus(sources, statuses)),
      )
    : sources.flatMap((source) => statuses.map((status) => awake.where((eb) => eb.and({ source, status }))));
  const { rows, nextPageToken } = await pageOf<"updated_at", NotificationRow>(context, "source_notifications", lists, {
    ...query,
    by: "updated_at",
    direction: query.oldestFirst ? "asc" : "desc",
  });
  return { rows: await notificationsOf(context.database.read, rows), nextPageToken };
}

async function count({ database, team }: SourcesContext, statuses: readonly NotificationStatus[]): Promise<number> {
  const { count } = await ofTeam(database.read, team)
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where(hasSourceAndStatus(SOURCE_NAMES, [...statuses]))
    .where("snoozed_until", "<=", Date.now())
    .executeTakeFirstOrThrow();
  return count;
}

/** Counts the unread and the read notifications, leaving out snoozed ones. */
export const countWaiting = async (context: SourcesContext): Promise<{ unread: number; read: number }> => ({
  unread: await count(context, ["Unread"]),
  read: await count(context, ["Read"]),
});

export async function getNotification(
  context: SourcesContext,
  id: string,
  sql: Sql = context.database.read,
): Promise<Notification> {
  const row = await ofTeam(sql, context.team).selectAll().where("id", "=", id).executeTakeFirst();
  const [notification] = await notificationsOf(sql, row ? [row] : []);
  if (notification) return notification;
  throw new InboxError(
    "not-found",
    `There is no notification ${excerpt(id, 40)}. List them, and use an id from there.`,
  );
}

/** A condition on notifications. */
export type NotificationCondition = (
  eb: ExpressionBuilder<SourceTables, "source_notifications">,
) => Expression<SqlBool>;

export const hasSourceAndStatus =
  (sources: SourceName[], statuses: NotificationStatus[]): NotificationCondition =>
  (eb) =>
    eb("source", "in", sources).and("status", "in", statuses);
