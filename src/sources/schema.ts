import type { Generated } from "kysely";
import type { Schema } from "../database/database.ts";
import { createTables } from "./migrations/1-create-tables.ts";
import { addFailures } from "./migrations/2-add-failures.ts";
import type {
  ActionType,
  NotificationStatus,
  SourceName,
  SourceTaskStatus,
  TaskPriority,
  TaskProvider,
} from "./model.ts";

/** The sources' tables. Times are in milliseconds. */

export interface AccountRow {
  team: string;
  source: SourceName;
  base_url: string;
  token: string;
  /** An Account, as JSON. */
  account: string;
  /** How far each feed has been read, as JSON. */
  feeds: string;
  synced_at: number | null;
  error: string | null;
  /** When `error` is a rate limit, the time at which it ends. */
  retry_at: number | null;
  /** What the token cannot see, by feed, or `links` for linked items, as JSON. */
  warnings: string;
  /** For each API method that has hit its own rate limit, the time at which that ends, as JSON. */
  method_limits: string;
  /** The source has asked for no request before this time. */
  quiet_until: number;
  /** The process that has the sync lease. */
  holder: string | null;
  /** When the lease expires. With no holder, when it was last released. */
  held_until: number;
}

/** What notifications and tasks share. `pass` names the last pass that listed the row. */
interface SyncedRow {
  id: string;
  team: string;
  ref: string;
  pass: string;
  title: string;
  body: string;
  url: string | null;
}

export interface NotificationRow extends SyncedRow {
  source: SourceName;
  feed: string;
  remote_id: string;
  status: NotificationStatus;
  /** What the source last said, so that only a change there overrides a change here. */
  remote_status: NotificationStatus;
  reason: string;
  place: string | null;
  updated_at: number;
  snoozed_until: number;
  /** The Todoist task and the inbox item that were made of it. Both are ids in `source_tasks`. */
  task_id: string | null;
  item_task_id: string | null;
}

export interface SourceTaskRow extends SyncedRow {
  source: TaskProvider;
  /** Null until the source has made the task. */
  remote_id: string | null;
  status: SourceTaskStatus;
  priority: TaskPriority;
  due_at: string | null;
  project_name: string | null;
  /** Priority and due date in one number, the lowest first. */
  urgency: number;
  /** The normalised words that a search matches. */
  words: string;
}

export interface FailureRow {
  team: string;
  source: SourceName;
  /** The notification that the action was on, or for `update_task` the task. */
  target_id: string;
  type: ActionType;
  title: string;
  cause: string;
  failed_at: number;
}

export interface SourceTables {
  source_accounts: AccountRow;
  /** `checked_at` is when the source was last asked whether it still lists this one. */
  source_notifications: NotificationRow & { checked_at: Generated<number> };
  source_tasks: SourceTaskRow & { seq: Generated<number> };
  /** The queue of actions that have yet to reach their source. `key` is the idempotency key. */
  source_actions: {
    seq: Generated<number>;
    team: string;
    source: SourceName;
    target_id: string;
    key: string;
    type: ActionType;
    action: string;
    /** The `updated_at` of the notification as the person saw it. Anything later is news to them. */
    seen_at: number | null;
    /** When the source first failed on this action while it answered other requests. */
    failing_since: number | null;
  };
  source_failures: FailureRow & { seq: Generated<number> };
  /** What is known about open items' links. `ended_at` is the last ending that closed the item. */
  source_links: { team: string; source: SourceName; item_id: string; etag: string | null; ended_at: number };
}

export const SCHEMA: Schema<SourceTables> = {
  feature: "sources",
  migrations: [createTables, addFailures],
  sealed: { source_accounts: ["token"] },
};
