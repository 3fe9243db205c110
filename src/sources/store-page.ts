import { randomUUID } from "node:crypto";
import type { ExpressionBuilder } from "kysely";
import { LIMITS } from "../inbox/limits.ts";
import { excerpt, oneLine, printable } from "../inbox/text.ts";
import { isWebLink } from "../inbox/view/facts.ts";
import type { Sql } from "./context.ts";
import { statusAfter } from "./merge-status.ts";
import { type SourceName, WAITING } from "./model.ts";
import type { NotificationRow, SourceTables, SourceTaskRow } from "./schema.ts";
import type { AbsentRows, FeedPage, RemoteNotification, RemoteTask } from "./source.ts";
import { columnsOf } from "./task-rows.ts";

/** Merges a page from a source into the stored notifications and tasks. */

/** Rows in one statement. Both databases limit its parameters. */
const BATCH_SIZE = 250;
const TITLE_LENGTH = 500;
const TRUNCATION_NOTE = "\n… (the rest is at the source)";

/** Which pass of which feed a page belongs to. */
export interface PageOrigin {
  team: string;
  source: SourceName;
  feed: string;
  pass: string;
}

type Table = "source_notifications" | "source_tasks";

const titleOf = (text: string): string => excerpt(text, TITLE_LENGTH) || "(no title)";
const urlOf = (url = ""): string | null => (isWebLink(url) && url.length <= LIMITS.link ? oneLine(url) : null);
const bodyOf = (text = ""): string =>
  printable(
    text.length > LIMITS.text ? text.slice(0, LIMITS.text - TRUNCATION_NOTE.length) + TRUNCATION_NOTE : text,
  ).trim();

const isQueued = (table: Table) => (eb: ExpressionBuilder<SourceTables, Table>) =>
  eb.exists(eb.selectFrom("source_actions").select("seq").whereRef("target_id", "=", `${table}.id`));

/** The stored rows with these remote ids. */
async function storedRowsOf<Row>(
  sql: Sql,
  table: Table,
  { team, source }: PageOrigin,
  remotes: { remoteId: string }[],
) {
  const ids = remotes.map(({ remoteId }) => remoteId);
  const rows = await sql
    .selectFrom(table)
    .selectAll()
    .select((eb) => isQueued(table)(eb).as("isQueued"))
    .where((eb) => eb.and({ team, source }))
    .where("remote_id", "in", ids)
    .execute();
  return new Map(rows.map((row) => [row.remote_id, row as Row & { isQueued?: unknown }]));
}

async function save(sql: Sql, table: Table, rows: (NotificationRow | SourceTaskRow)[]): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}) as "id"[];
  if (columns.length === 0) return;
  await sql
    .insertInto(table)
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .column("id")
        .doUpdateSet(({ ref }) => Object.fromEntries(columns.map((name) => [name, ref(`excluded.${name}`)]))),
    )
    .execute();
}

const isChanged = <Row extends object>(row: Row, known: Row | undefined): boolean =>
  Object.entries(row).some(([name, value]) => name !== "pass" && known?.[name as keyof Row] !== value);

/** Returns how many of the notifications were added or changed. */
export async function storeNotifications(sql: Sql, origin: PageOrigin, remotes: RemoteNotification[]): Promise<number> {
  const stored = await storedRowsOf<NotificationRow>(sql, "source_notifications", origin, remotes);
  const rows = new Map<string, NotificationRow>();
  for (const remote of remotes.toSorted((a, b) => b.updatedAt - a.updatedAt)) {
    const known = stored.get(remote.remoteId);
    const isStale = rows.has(remote.remoteId) || remote.updatedAt < (known?.updated_at ?? 0);
    if (isStale || (!known && (remote.status === "Deleted" || remote.isOld))) continue;
    if (known?.isQueued && remote.updatedAt > known.updated_at) {
      // These actions were meant for what the person had seen. Sent now, they would hide the news.
      const superseded = sql.deleteFrom("source_actions").where("target_id", "=", known.id);
      await superseded.where("type", "in", ["mark_read", "delete"]).execute();
    }
    const isSnoozedHere = known?.isQueued || remote.snoozedUntil === undefined;
    rows.set(remote.remoteId, {
      ...origin,
      id: known?.id ?? randomUUID(),
      remote_id: remote.remoteId,
      ref: JSON.stringify(remote.ref),
      status: known ? statusAfter(known, remote, Boolean(known.isQueued)) : remote.status,
      remote_status: remote.status,
      title: titleOf(remote.title),
      body: bodyOf(remote.body),
      reason: excerpt(remote.reason, 60),
      place: excerpt(remote.place ?? "", LIMITS.line) || null,
      url: urlOf(remote.url),
      updated_at: remote.updatedAt,
      snoozed_until: (isSnoozedHere ? known?.snoozed_until : remote.snoozedUntil) ?? 0,
      task_id: known?.task_id ?? null,
      item_task_id: known?.item_task_id ?? null,
    });
  }
  await save(sql, "source_notifications", [...rows.values()]);
  return [...rows.values()].filter((row) => isChanged(row, stored.get(row.remote_id))).length;
}

/** Links a task that was made here, and whose reply was lost, to the remote task with the same title and body. */
async function linkUnconfirmedTasks(
  sql: Sql,
  { team, source }: PageOrigin,
  remotes: RemoteTask[],
  stored: Map<unknown, unknown>,
) {
  const unconfirmed = sql.selectFrom("source_tasks").select(["id", "title", "body"]).where("remote_id", "is", null);
  for (const { id, title, body } of await unconfirmed.where((eb) => eb.and({ team, source })).execute()) {
    const match = remotes.find(
      (remote) =>
        !stored.has(remote.remoteId) && titleOf(remote.title) === title && bodyOf(remote.body) === bodyOf(body),
    );
    if (!match) continue;
    await sql.updateTable("source_tasks").set({ remote_id: match.remoteId }).where("id", "=", id).execute();
    stored.set(match.remoteId, { id, isQueued: await hasQueuedAction(sql, id) });
  }
}

const hasQueuedAction = (sql: Sql, id: string) =>
  sql.selectFrom("source_actions").select("seq").where("target_id", "=", id).executeTakeFirst();

async function storeTasks(sql: Sql, origin: PageOrigin, remotes: RemoteTask[]): Promise<number> {
  const { team, source, pass } = origin;
  const stored = await storedRowsOf<SourceTaskRow>(sql, "source_tasks", origin, remotes);
  await linkUnconfirmedTasks(sql, origin, remotes, stored);
  const rows = new Map<string, SourceTaskRow>();
  for (const remote of remotes) {
    const known = stored.get(remote.remoteId);
    // A queued edit is kept until it has reached the source.
    if (known ? known.isQueued : remote.status === "Deleted") continue;
    // A source may say no more of a deleted task than that it is deleted.
    const title = remote.title ? titleOf(remote.title) : (known?.title ?? titleOf(""));
    const projectName = remote.projectName && excerpt(remote.projectName, LIMITS.line);
    rows.set(remote.remoteId, {
      id: known?.id ?? randomUUID(),
      team,
      source,
      pass,
      remote_id: remote.remoteId,
      ref: JSON.stringify(remote.ref),
      url: urlOf(remote.url),
      ...columnsOf({ ...remote, title, body: bodyOf(remote.body), projectName }),
    });
  }
  await save(sql, "source_tasks", [...rows.values()]);
  return [...rows.values()].filter((row) => isChanged(row, stored.get(row.remote_id))).length;
}

/** Updates the rows that a whole pass did not list. It runs only with the last page, so a failed pass takes nothing away. */
async function storeAbsent(sql: Sql, { team, source, feed, pass }: PageOrigin, absent: AbsentRows = {}) {
  const unlisted = (table: Table) =>
    sql
      .updateTable(table)
      .where((eb) => eb.and({ team, source }))
      .where("pass", "<>", pass)
      .where((eb) => eb.not(isQueued(table)(eb)));
  const { notifications, tasks, after = -1, exceptRefs = [] } = absent;
  const updates = [
    notifications &&
      unlisted("source_notifications")
        .where("feed", "=", feed)
        .where("updated_at", ">", after)
        .where((eb) => eb.and(exceptRefs.map((ref) => eb("ref", "<>", JSON.stringify(ref)))))
        .where("status", "in", notifications === "Read" ? ["Unread"] : WAITING)
        .set({ status: notifications, remote_status: notifications }),
    tasks &&
      unlisted("source_tasks").where("status", "=", "Active").where("remote_id", "is not", null).set({ status: tasks }),
  ];
  let changed = 0;
  for (const update of updates) changed += Number((await update?.executeTakeFirst())?.numUpdatedRows ?? 0);
  return changed;
}

/** Stores a page, and returns how many notifications and tasks it added or changed. */
export async function storePage(sql: Sql, origin: PageOrigin, page: FeedPage<unknown, unknown>): Promise<number> {
  const { notifications = [], tasks = [] } = page;
  let changed = 0;
  for (let start = 0; start < notifications.length; start += BATCH_SIZE) {
    changed += await storeNotifications(sql, origin, notifications.slice(start, start + BATCH_SIZE));
  }
  for (let start = 0; start < tasks.length; start += BATCH_SIZE) {
    changed += await storeTasks(sql, origin, tasks.slice(start, start + BATCH_SIZE));
  }
  return changed + (page.next === undefined ? await storeAbsent(sql, origin, page.absent) : 0);
}
