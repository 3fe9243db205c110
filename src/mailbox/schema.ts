import { type Generated, sql as raw } from "kysely";
import type { Schema } from "../database/database.ts";
import { MIGRATIONS } from "./migrations.ts";

/** The mailbox's tables, and which of their columns are encrypted. */

export type MessagePriority = "high" | "normal" | "low";
export type MessageStatus = "pending" | "delivered" | "acked" | "expired" | "cancelled";
export type MailboxTaskStatus = "submitted" | "working" | "input-required" | "completed" | "failed" | "canceled";

/** Times are milliseconds since the epoch, and flags are 0 or 1. */
export interface MailboxTables {
  mailbox_agents: {
    team: string;
    name: string;
    /** JSON: role, description, skills, status and the like. */
    card: string;
    registered_at: number;
    active_at: number;
    /** The connection that owns the name, its process, and its last heartbeat. */
    owner: string | null;
    owner_process: string | null;
    seen_at: number;
  };
  /**
   * One row for each recipient. `load` is an upper estimate of its outstanding messages, and is recounted at the limit.
   */
  mailbox_boxes: { team: string; name: string; load: number };
  /** An expired message is a dead letter, and `reason` says why. A thread is the messages that share a `thread_id`. */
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
    /** The priority: 0 is high, 1 normal and 2 low. */
    rank: number;
    status: MessageStatus;
    require_ack: number;
    in_reply_to: string | null;
    dedup_key: string | null;
    /** A dead letter's `dedup_key`. It no longer stops a send, but the dead letter is retried under it. */
    former_dedup_key: string | null;
    /** JSON, for a message to the person: the project that gets its item, and the sender's place in it. */
    location: string | null;
    created_at: number;
    expires_at: number;
    delivered_at: number | null;
    ended_at: number | null;
    /** The connection that has to ack a delivered message, or the `callKey` of the fetch that acked it. */
    reader: string | null;
    reader_process: string | null;
    reason: string | null;
    is_indexed: number;
    /** See `foldedTextOf` in search-index.ts. */
    folded_text: string | null;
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
    /** The `closedAt` of the outcome that has been sent as a reply. */
    told_at: number | null;
    /**
     * Set once nobody waits for the answer: the task has changed status, or the person has replied to the message
     * itself.
     */
    is_moot: Generated<number>;
  };
  mailbox_tasks: {
    team: string;
    id: string;
    from_agent: string;
    to_agent: string;
    status: MailboxTaskStatus;
    session_id: string | null;
    metadata: string;
    /** Its requester follows the task over A2A, and reads no mailbox. */
    came_by_a2a: number;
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
  /** The ids that `mailbox import` has copied. */
  mailbox_imports: { team: string; id: string };
}

export const MAILBOX: Schema<MailboxTables> = {
  feature: "mailbox",
  migrations: MIGRATIONS,
  sealed: {
    mailbox_messages: ["subject", "body", "attachments", "location"],
    mailbox_questions: ["ask"],
    mailbox_tasks: ["metadata"],
    mailbox_task_entries: ["content"],
  },
  // With no index table left, a process that still runs without the key cannot fill it again.
  async onFirstKey(sql, dialect) {
    if (dialect === "sqlite") await raw`drop trigger mailbox_search_forget`.execute(sql);
    await sql.schema.dropTable("mailbox_search").execute();
    await sql.schema.dropIndex("mailbox_messages_unindexed").execute();
    await sql.updateTable("mailbox_messages").set({ folded_text: null }).where("folded_text", "!=", "").execute();
  },
};
