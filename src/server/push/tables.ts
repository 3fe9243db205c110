import type { Schema } from "../../database/database.ts";

/** The tables of push settings and of the pushes that have been sent. */
export interface PushTables {
  push_settings: { team: string; topic_url: string; login: string | null; delay_ms: number; details: number };
  /** One row for each item that has been pushed, or is being pushed. */
  push_items: {
    team: string;
    item_id: string;
    project: string;
    /** The end of the item's last snooze, or 0. An item is pushed once for each value. */
    round: number;
    /** A hash of the secret in its buttons, until one of them is pressed. */
    hash: string | null;
    /** ntfy's sequence id for the message. It is empty once the message has been removed from the phone. */
    sequence: string;
    attempts: number;
    claimed_at: number;
    /** The earliest time of the next attempt. It is null once the push has been sent. */
    retry_at: number | null;
  };
}

export const PUSH: Schema<PushTables> = {
  feature: "push",
  sealed: { push_settings: ["topic_url", "login"] },
  migrations: [
    async ({ schema }) => {
      await schema
        .createTable("push_settings")
        .addColumn("team", "text", (column) => column.primaryKey())
        .addColumn("topic_url", "text", (column) => column.notNull())
        .addColumn("login", "text")
        .addColumn("delay_ms", "bigint", (column) => column.notNull())
        .addColumn("details", "integer", (column) => column.notNull())
        .execute();
      await schema
        .createTable("push_items")
        .addColumn("team", "text", (column) => column.notNull())
        .addColumn("item_id", "text", (column) => column.notNull())
        .addColumn("project", "text", (column) => column.notNull())
        .addColumn("round", "bigint", (column) => column.notNull())
        .addColumn("hash", "text")
        .addColumn("sequence", "text", (column) => column.notNull())
        .addColumn("attempts", "integer", (column) => column.notNull())
        .addColumn("claimed_at", "bigint", (column) => column.notNull())
        .addColumn("retry_at", "bigint")
        .addPrimaryKeyConstraint("push_items_key", ["team", "item_id"])
        .execute();
    },
  ],
};
