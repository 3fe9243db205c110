import { type Kysely, sql as raw } from "kysely";
import { serial } from "../../database/columns.ts";
import type { AnyTables, Dialect } from "../../database/database.ts";

/** The sources' first migration. It has been released, and never changes. */

const TABLES = [
  `source_accounts (team text not null, source text not null, base_url text not null, token text not null,
    account text not null, feeds text not null, synced_at bigint, error text, quiet_until bigint not null,
    holder text, held_until bigint not null, primary key (team, source))`,
  `source_notifications (id text primary key, team text not null, source text not null, feed text not null,
    remote_id text not null, ref text not null, pass text not null, status text not null, remote_status text not null,
    reason text not null, place text, url text, updated_at bigint not null, snoozed_until bigint not null,
    task_id text, title text not null, body text not null)`,
  `source_links (team text not null, source text not null, item_id text not null, etag text,
    ended_at bigint not null, primary key (team, source, item_id))`,
];

const INDEXES = [
  "unique index source_notifications_remote on source_notifications (team, source, remote_id)",
  "index source_notifications_listed on source_notifications (team, source, status, updated_at, id, snoozed_until)",
  "index source_notifications_task on source_notifications (team, task_id) where task_id is not null",
  "unique index source_tasks_id on source_tasks (id)",
  "unique index source_tasks_remote on source_tasks (team, source, remote_id)",
  "index source_tasks_listed on source_tasks (team, source, status, urgency, id)",
  "index source_actions_queued on source_actions (team, source, seq)",
  "index source_actions_target on source_actions (target_id)",
];

const FORGET = "insert into source_task_words (source_task_words, rowid, words) values ('delete', old.seq, old.words);";
const LEARN = "insert into source_task_words (rowid, words) values (new.seq, new.words);";

/**
 * Words are split and folded before they are stored, so that both databases find the same tasks. For a prefix of a
 * length that it has no index for, SQLite reads every match before it gives the first.
 */
const SEARCH: Record<Dialect, string[]> = {
  sqlite: [
    `create virtual table source_task_words using fts5
      (words, content = source_tasks, content_rowid = seq, tokenize = ascii, detail = none, prefix = '1 2 3 4 5 6 7 8 9 10')`,
    `create trigger source_task_added after insert on source_tasks begin ${LEARN} end`,
    `create trigger source_task_removed after delete on source_tasks begin ${FORGET} end`,
    `create trigger source_task_changed after update of words on source_tasks when old.words <> new.words
      begin ${FORGET} ${LEARN} end`,
  ],
  postgres: [
    `alter table source_tasks add lexemes tsvector
      generated always as (array_to_tsvector(string_to_array(words, ' '))) stored`,
    "create index source_task_words on source_tasks using gin (lexemes) with (fastupdate = off)",
  ],
};

export async function createTables(sql: Kysely<AnyTables>, dialect: Dialect): Promise<void> {
  const numbered = (table: string, texts: string[]) =>
    texts.reduce(
      (builder, name) => builder.addColumn(name, "text", (column) => column.notNull()),
      sql.schema.createTable(table).addColumn("seq", ...serial(dialect)),
    );
  await numbered("source_actions", ["team", "source", "target_id", "key", "type", "action"]).execute();
  await numbered("source_tasks", ["id", "team", "source", "status", "ref", "pass", "title", "body", "words"])
    .addColumn("remote_id", "text")
    .addColumn("url", "text")
    .addColumn("due_at", "text")
    .addColumn("project_name", "text")
    .addColumn("priority", "integer", (column) => column.notNull())
    .addColumn("urgency", "bigint", (column) => column.notNull())
    .execute();
  const statements = [
    ...TABLES.map((table) => `create table ${table}`),
    ...INDEXES.map((index) => `create ${index}`),
    ...SEARCH[dialect],
  ];
  for (const statement of statements) await raw.raw(statement).execute(sql);
}
