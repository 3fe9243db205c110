import { randomUUID } from "node:crypto";
import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import { InboxError } from "../inbox/error.ts";
import { isoOf } from "../inbox/item.ts";
import { DAY } from "../inbox/limits.ts";
import { excerpt } from "../inbox/text.ts";
import { change, type SourcesContext, type Sql } from "./context.ts";
import {
  EFFECTS,
  NOTIFICATION_STATUSES,
  type Notification,
  type NotificationAction,
  type NotificationStatus,
  type Paged,
  SOURCE_NAMES,
  type SourceName,
  WAITING,
} from "./model.ts";
import { pageOf } from "./paging.ts";
import type { NotificationRow, Tables } from "./schema.ts";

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

const orAll = <Value>(some: readonly Value[] | undefined, all: readonly Value[]): Value[] => [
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
  taskId: row.task_id ?? undefined,
});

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
    ? [awake.where("task_id", "=", taskId).where(among(sources, statuses))]
    : sources.flatMap((source) => statuses.map((status) => awake.where((eb) => eb.and({ source, status }))));
  const { rows, nextPageToken } = await pageOf<"updated_at", NotificationRow>(context, "source_notifications", lists, {
    ...query,
    by: "updated_at",
    direction: query.oldestFirst ? "asc" : "desc",
  });
  return { rows: rows.map(notificationOf), nextPageToken };
}

async function count({ database, team }: SourcesContext, statuses: readonly NotificationStatus[]): Promise<number> {
  const { count } = await ofTeam(database.read, team)
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where(among(SOURCE_NAMES, [...statuses]))
    .where("snoozed_until", "<=", Date.now())
    .executeTakeFirstOrThrow();
  return count;
}

/** Snoozed ones are left out. */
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
  if (row) return notificationOf(row);
  throw new InboxError(
    "not-found",
    `There is no notification ${excerpt(id, 40)}. List them, and use an id from there.`,
  );
}

type Choice = (eb: ExpressionBuilder<Tables, "source_notifications">) => Expression<SqlBool>;

const among =
  (sources: SourceName[], statuses: NotificationStatus[]): Choice =>
  (eb) =>
    eb("source", "in", sources).and("status", "in", statuses);

/** Changes the chosen notifications and queues the same for their sources, in one transaction. */
async function record(sql: Sql, team: string, choice: Choice, action: NotificationAction): Promise<number> {
  const { from, to } = EFFECTS[action.type];
  const chosen: Choice = (eb) => eb("team", "=", team).and("status", "in", from).and(choice(eb));
  await sql
    .insertInto("source_actions")
    .columns(["team", "source", "target_id", "key", "type", "action"])
    .expression(
      sql
        .selectFrom("source_notifications")
        .select(["team", "source", "id"])
        .select(({ val }) => [
          val(randomUUID()).as("key"),
          val(action.type).as("type"),
          val(JSON.stringify(action)).as("action"),
        ])
        .where(chosen),
    )
    .execute();
  const snoozed_until = action.type === "snooze_until" ? Date.parse(action.until) : to === "Read" ? undefined : 0;
  const update = sql.updateTable("source_notifications").set({ status: to, snoozed_until }).where(chosen);
  return Number((await update.executeTakeFirstOrThrow()).numUpdatedRows);
}

export const actWithin = (sql: Sql, team: string, id: string, action: NotificationAction): Promise<number> =>
  record(sql, team, (eb) => eb("id", "=", id), action);

/** Takes effect here at once, and makes no request: `deliver` or the next sync carries it to the source. */
export const actOnNotification = (
  context: SourcesContext,
  id: string,
  action: NotificationAction,
): Promise<Notification> =>
  change(context, async (sql) => {
    const { status } = await getNotification(context, id, sql);
    if (action.type === "snooze_until") checkSnooze(status, Date.parse(action.until) - Date.now());
    await actWithin(sql, context.team, id, action);
    return getNotification(context, id, sql);
  });

function checkSnooze(status: NotificationStatus, forMs: number): void {
  if (!WAITING.includes(status)) {
    throw new InboxError("conflict", `That notification is ${status}, and would not come back. Leave it as it is.`);
  }
  if (!(forMs > 0 && forMs <= 366 * DAY)) {
    throw new InboxError("invalid", `A snooze ends within the coming year. The time now is ${isoOf(Date.now())}.`);
  }
}

/** The same for all that `listNotifications` gives for this filter, so snoozed ones are spared. Returns how many changed. */
export async function actOnNotifications(
  context: SourcesContext,
  { statuses, sources }: NotificationFilter,
  action: NotificationAction,
): Promise<number> {
  if (!statuses?.length && !sources?.length) {
    throw new InboxError("invalid", "With no filter this would change every notification. Give statuses or sources.");
  }
  const listed = among(orAll(sources, SOURCE_NAMES), orAll(statuses, WAITING));
  return change(context, (sql) =>
    record(sql, context.team, (eb) => eb("snoozed_until", "<=", Date.now()).and(listed(eb)), action),
  );
}
