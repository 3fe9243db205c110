import { type Kysely, sql as raw } from "kysely";
import type { AnyTables, Dialect, Migration } from "../database/database.ts";

/** The migrations of the mailbox's tables. */

async function createTables(sql: Kysely<AnyTables>, dialect: Dialect): Promise<void> {
  const run = async (...statements: string[]) => {
    for (const statement of statements) await raw.raw(statement).execute(sql);
  };
  const isSqlite = dialect === "sqlite";
  const seq = `seq ${isSqlite ? "integer primary key autoincrement" : "bigint primary key generated always as identity"}`;
  // Ids sort by time only when they are compared as bytes.
  const id = `id text ${isSqlite ? "" : 'collate "C"'} not null`;
  await run(
    `create table mailbox_agents (team text not null, name text not null, card text not null,
      registered_at bigint not null, active_at bigint not null, owner text, owner_process text, seen_at bigint not null,
      primary key (team, name))`,
    "create table mailbox_boxes (team text not null, name text not null, load integer not null, primary key (team, name))",
    `create table mailbox_messages (${seq}, team text not null, ${id}, thread_id text not null,
      sender text not null, recipient text not null, rank integer not null, status text not null,
      require_ack integer not null, in_reply_to text, dedup_key text, created_at bigint not null, expires_at bigint not null,
      delivered_at bigint, ended_at bigint, reader text, reader_process text, reason text, is_indexed integer not null,
      subject text not null, attachments text, body text not null)`,
    "create unique index mailbox_messages_id on mailbox_messages (team, id)",
    "create index mailbox_messages_to on mailbox_messages (team, recipient, status, rank, seq, expires_at)",
    "create index mailbox_messages_from on mailbox_messages (sender, team, seq)",
    "create index mailbox_messages_thread on mailbox_messages (thread_id, team)",
    "create unique index mailbox_messages_dedup on mailbox_messages (dedup_key, sender, team) where dedup_key is not null",
    "create index mailbox_messages_unindexed on mailbox_messages (seq) where is_indexed = 0",
    `create table mailbox_questions (team text not null, ${id}, asker text not null, message_id text, task_id text,
      ask text not null, list text not null, item_id text, item_n integer, told_at bigint,
      is_moot integer not null default 0, primary key (team, id))`,
    `create table mailbox_tasks (team text not null, ${id}, from_agent text not null, to_agent text not null,
      status text not null, session_id text, metadata text not null, created_at bigint not null, updated_at bigint not null,
      primary key (team, id))`,
    "create index mailbox_tasks_to on mailbox_tasks (team, to_agent, updated_at)",
    "create index mailbox_tasks_from on mailbox_tasks (team, from_agent, updated_at)",
    "create index mailbox_tasks_updated on mailbox_tasks (team, updated_at)",
    `create table mailbox_task_entries (${seq}, team text not null, task_id text not null, ${id}, kind text not null,
      content text not null, created_at bigint not null,
      foreign key (team, task_id) references mailbox_tasks (team, id) on delete cascade)`,
    "create index mailbox_task_entries_task on mailbox_task_entries (team, task_id)",
    `create table mailbox_leases (team text not null, resource_id text not null, agent text not null,
      lease_type text not null, fence bigint not null, metadata text not null, acquired_at bigint not null,
      expires_at bigint not null, primary key (team, resource_id, agent))`,
    "create table mailbox_fences (team text primary key, fence bigint not null)",
    "create table mailbox_imports (team text not null, id text not null, primary key (team, id))",
  );
  // See search-index.ts.
  if (isSqlite) {
    await run(
      `create virtual table mailbox_search using fts5
        (grams, content = '', contentless_delete = 1, detail = none, tokenize = ascii)`,
      // Small pages let a search skip through the long lists of common grams.
      "insert into mailbox_search (mailbox_search, rank) values ('pgsz', 500)",
      `create trigger mailbox_search_forget after delete on mailbox_messages when old.is_indexed = 1
        begin delete from mailbox_search where rowid = old.seq; end`,
    );
  } else {
    await run(
      `create table mailbox_search
        (rowid bigint primary key references mailbox_messages (seq) on delete cascade, grams integer[] not null)`,
      "create index mailbox_search_grams on mailbox_search using gin (grams)",
    );
  }
}

const indexEntries: Migration = (sql) =>
  raw`create index mailbox_task_entries_id on mailbox_task_entries (id, team)`.execute(sql);

const indexTaskStatus: Migration = (sql) =>
  raw`create index mailbox_tasks_status on mailbox_tasks (team, to_agent, status)`.execute(sql);

/** Adds which tasks came by A2A, what a dead letter's retry needs, and the text that a search reads before the index has it. */
async function addOriginsAndFoldedText(sql: Kysely<AnyTables>, dialect: Dialect): Promise<void> {
  // Until now, only an A2A caller gave a task's first entry an id of another form than ours.
  const hasOurId =
    dialect === "sqlite"
      ? "length(entry.id) = 32 and entry.id glob 'part-*' and substr(entry.id, 6) not glob '*[^0-9a-f]*'"
      : "entry.id ~ '^part-[0-9a-f]{27}$'";
  const statements = [
    "alter table mailbox_tasks add column came_by_a2a integer not null default 0",
    `update mailbox_tasks set came_by_a2a = 1 where not (select ${hasOurId} from mailbox_task_entries as entry
      where entry.team = mailbox_tasks.team and entry.task_id = mailbox_tasks.id order by entry.seq limit 1)`,
    "create index mailbox_tasks_team_status on mailbox_tasks (team, status, updated_at)",
    "alter table mailbox_messages add column folded_text text default ''",
    "alter table mailbox_messages add column former_dedup_key text",
    "alter table mailbox_messages add column location text",
    // A question's `ask` holds the location's fields, and is encrypted in the same way.
    `update mailbox_messages set location = question.ask from mailbox_questions as question
      where question.team = mailbox_messages.team and question.message_id = mailbox_messages.id`,
  ];
  for (const statement of statements) await raw.raw(statement).execute(sql);
}

/** The migrations, in order. Released ones never change. */
export const MIGRATIONS: Migration[] = [createTables, indexEntries, indexTaskStatus, addOriginsAndFoldedText];
