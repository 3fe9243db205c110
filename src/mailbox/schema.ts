import { type Generated, type Kysely, sql as raw } from "kysely";
import type { AnyTables, Dialect, Migration, Schema } from "../database/database.ts";

export type Priority = "high" | "normal" | "low";
export type MessageStatus = "pending" | "delivered" | "acked" | "expired" | "cancelled";
export type TaskStatus = "submitted" | "working" | "input-required" | "completed" | "failed" | "canceled";

/** Times are milliseconds since the epoch, and flags are 0 or 1. */
export interface Tables {
  mailbox_agents: {
    team: string;
    name: string;
    /** JSON: role, description, skills, status and the like. */
    card: string;
    registered_at: number;
    active_at: number;
    /** The connection that owns the name, its process, and when it last gave a sign of life. */
    owner: string | null;
    owner_process: string | null;
    seen_at: number;
  };
  /** One for each recipient. `load` is never less than its outstanding messages, and is recounted at the limit. */
  mailbox_boxes: { team: string; name: string; load: number };
  /** An expired message is a dead letter, and `reason` says why. Threads are what shares a `thread_id`. */
  mailbox_messages: {
    seq: Generated<number>;
    team: string;
    id: string;
    thread_id: string;
    sender: string;
    recipient: string;
    subject: string;
    body: string;
    attachments: string | null;
    /** 0 is high. */
    rank: number;
    status: MessageStatus;
    require_ack: number;
    in_reply_to: string | null;
    dedup_key: string | null;
    created_at: number;
    expires_at: number;
    delivered_at: number | null;
    ended_at: number | null;
    reader: string | null;
    reader_process: string | null;
    reason: string | null;
    is_indexed: number;
  };
  /** Ties an item in the person's inbox to the message or task that it asks about. */
  mailbox_questions: {
    team: string;
    id: string;
    asker: string;
    message_id: string | null;
    task_id: string | null;
    /** JSON: the project, the place in it, and the item's request. */
    ask: string;
    /** Where the project's list is, so that a process with another store leaves the question alone. */
    list: string;
    item_id: string | null;
    item_n: number | null;
    /** The closing that the asker has been told of. */
    told_at: number | null;
    /** Its task has moved on without the answer. */
    is_moot: Generated<number>;
  };
  mailbox_tasks: {
    team: string;
    id: string;
    from_agent: string;
    to_agent: string;
    status: TaskStatus;
    session_id: string | null;
    metadata: string;
    created_at: number;
    updated_at: number;
  };
  mailbox_task_entries: {
    seq: Generated<number>;
    team: string;
    task_id: string;
    id: string;
    kind: "user" | "agent" | "artifact";
    /** JSON: the parts, and an artifact's name and description. */
    content: string;
    created_at: number;
  };
  mailbox_leases: {
    team: string;
    resource_id: string;
    agent: string;
    lease_type: "exclusive" | "shared";
    fence: number;
    metadata: string;
    acquired_at: number;
    expires_at: number;
  };
  mailbox_fences: { team: string; fence: number };
  /** What has been copied from another mailbox. */
  mailbox_imports: { team: string; id: string };
}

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
      // Small pages let a search leap through the long lists of common grams.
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

export const MAILBOX: Schema<Tables> = {
  feature: "mailbox",
  migrations: [createTables, indexEntries, indexTaskStatus],
  sealed: {
    mailbox_messages: ["subject", "body", "attachments"],
    mailbox_questions: ["ask"],
    mailbox_tasks: ["metadata"],
    mailbox_task_entries: ["content"],
  },
  // With no index table left, a process that still runs without the key cannot fill it again.
  async onFirstKey(sql, dialect) {
    if (dialect === "sqlite") await raw`drop trigger mailbox_search_forget`.execute(sql);
    await sql.schema.dropTable("mailbox_search").execute();
    await sql.schema.dropIndex("mailbox_messages_unindexed").execute();
  },
};
