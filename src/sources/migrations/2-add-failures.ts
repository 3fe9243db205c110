/** The sources' second migration, which adds storage for refused actions, warnings and rate limits. */
import { type Kysely, sql as raw } from "kysely";
import { serial } from "../../database/columns.ts";
import type { AnyTables, Dialect } from "../../database/database.ts";

const STATEMENTS = [
  "create index source_failures_listed on source_failures (team, source, seq)",
  "create index source_failures_target on source_failures (target_id)",

  "alter table source_accounts add retry_at bigint",
  "alter table source_accounts add warnings text not null default '{}'",
  "alter table source_accounts add method_limits text not null default '{}'",

  "alter table source_actions add failing_since bigint",
  "alter table source_actions add seen_at bigint",
  "update source_actions set seen_at = (select updated_at from source_notifications where id = target_id)",

  "alter table source_notifications add checked_at bigint not null default 0",
  "alter table source_notifications add item_task_id text",
  `update source_notifications set item_task_id = task_id, task_id = null
    where task_id in (select id from source_tasks where source = 'inbox')`,
  "create index source_notifications_item on source_notifications (team, item_task_id) where item_task_id is not null",

  // A mention after an unsubscribe used to stay hidden. With this, it returns if the source still lists it.
  `update source_notifications set remote_status = 'Deleted'
    where status = 'Unsubscribed' and source in ('github', 'linear') and id not in (select target_id from source_actions)`,
];

/** Slack's reactions have a new kind of checkpoint, so their next pass starts without one. */
async function dropReactionCheckpoints(sql: Kysely<AnyTables>): Promise<void> {
  for (const { team, feeds } of await sql
    .selectFrom("source_accounts")
    .selectAll()
    .where("source", "=", "slack")
    .execute()) {
    const update = sql
      .updateTable("source_accounts")
      .set({ feeds: JSON.stringify({ ...JSON.parse(feeds), reactions: undefined }) });
    await update.where("team", "=", team).where("source", "=", "slack").execute();
  }
}

/** Keeps refused actions, warnings and the ends of rate limits, and lets a notification have both a task and an item. */
export async function addFailures(sql: Kysely<AnyTables>, dialect: Dialect): Promise<void> {
  await ["team", "source", "target_id", "type", "title", "cause"]
    .reduce(
      (table, name) => table.addColumn(name, "text", (column) => column.notNull()),
      sql.schema.createTable("source_failures").addColumn("seq", ...serial(dialect)),
    )
    .addColumn("failed_at", "bigint", (column) => column.notNull())
    .execute();
  for (const statement of STATEMENTS) await raw.raw(statement).execute(sql);
  await dropReactionCheckpoints(sql);
}
