import { type Generated, sql as raw } from "kysely";
import { serial } from "../../database/columns.ts";
import type { Database, Schema, Transaction } from "../../database/database.ts";

/** The webhooks' tables, and the names of their locks and topics. */

export interface WebhookSubscription {
  id: string;
  team: string;
  /** The agent whose messages and tasks it gets events for. If null it is the person's, and gets all of the team's. */
  owner: string | null;
  /** The id of the token or OAuth grant that made it. It ends when that does. */
  credential: string | null;
  label: string;
  /** Event types, with spaces between them. */
  events: string;
  /** Set for A2A push, which follows one task. */
  task_id: string | null;
  /** A `WebhookTarget`, as JSON. */
  target: string;
  /** The key that signs its cursors. It never leaves the server. */
  cursor_key: string;
  since: number;
  expires_at: number;
  /** The id of the running attempt. No other starts before `retry_at`. */
  claim: string | null;
  retry_at: number;
  /** Why the last attempt failed. The text never includes the URL. */
  fault: string | null;
  /** The last event that retention has removed, and how many of those were never delivered. */
  pruned_to: number;
  dropped: number;
}

export interface OutboxEvent {
  seq: number;
  subscription: string;
  type: string;
  at: number;
  /** JSON. */
  data: string;
  state: "pending" | "delivered" | "failed";
  attempts: number;
}

export interface WebhookTables {
  webhook_subscriptions: WebhookSubscription;
  /** A team's rows are added under its lock, so they are numbered in the order of their commits. */
  webhook_outbox: Omit<OutboxEvent, "seq"> & { seq: Generated<number> };
  /** The mailbox's events, as its own transactions leave them (see triggers.ts), until they are sorted into the outbox. */
  webhook_arrivals: { seq: number; team: string; type: string; at: number; data: string };
  /** Each list's mark, from when its events were last derived (see item-events.ts). */
  webhook_marks: { team: string; project: string; mark: string };
}

export type Webhooks = Database<WebhookTables>;
export type WebhookTransaction = Transaction<WebhookTables>;

/** Signalled when any team's subscriptions come, go or are renewed. */
export const SUBSCRIPTIONS = "webhooks";

/** The lock on a team's outbox, and the topic of all that happens in it. */
export const outboxOf = (team: string): string => `webhooks:${team}`;

export const WEBHOOKS: Schema<WebhookTables> = {
  feature: "webhooks",
  sealed: { webhook_subscriptions: ["target"], webhook_outbox: ["data"] },
  migrations: [
    async (sql, dialect) => {
      const numbered = (name: string, ...texts: string[]) =>
        texts.reduce(
          (table, text) => table.addColumn(text, "text", (column) => column.notNull()),
          sql.schema
            .createTable(name)
            .addColumn("seq", ...serial(dialect))
            .addColumn("at", "bigint", (column) => column.notNull()),
        );
      await numbered("webhook_arrivals", "team", "type", "data").execute();
      await numbered("webhook_outbox", "subscription", "type", "state", "data")
        .addColumn("attempts", "integer", (column) => column.notNull())
        .execute();
      for (const statement of [
        `create table webhook_subscriptions (id text primary key, team text not null, owner text, credential text,
          label text not null, events text not null, task_id text, target text not null, cursor_key text not null,
          since bigint not null, expires_at bigint not null, claim text, retry_at bigint not null, fault text,
          pruned_to bigint not null, dropped bigint not null)`,
        "create index webhook_subscriptions_team on webhook_subscriptions (team, expires_at)",
        "create index webhook_outbox_queue on webhook_outbox (subscription, state, seq)",
        "create index webhook_arrivals_team on webhook_arrivals (team, seq)",
        "create table webhook_marks (team text not null, project text not null, mark text not null, primary key (team, project))",
      ]) {
        await raw.raw(statement).execute(sql);
      }
    },
  ],
};
