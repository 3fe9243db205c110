import type { Schema } from "../database/database.ts";

/** The tables of tokens, paired devices and pairing codes. */
export interface AccessTables {
  access_tokens: {
    id: string;
    hash: string;
    /** A `device` is a paired browser, and its token is a cookie. */
    kind: "token" | "device";
    team: string;
    subject: string;
    /** Its scopes, separated by spaces. */
    scopes: string;
    created_at: number;
    expires_at: number;
    used_at: number | null;
    /** For a device: the name of the device or token that made its pairing link, unless the command line did. */
    paired_by: string | null;
    /** For a device: the id of the device or token that it is revoked along with. */
    parent: string | null;
    /** For a device: the person whom it answers as on a team server, if not under its own name. */
    teammate: string | null;
    /** For a device: see `Principal.owner`. A device that 0.2.0 paired has none, because nothing says who paired it. */
    owner: string | null;
  };
  access_pairings: {
    hash: string;
    team: string;
    expires_at: number;
    /** The id of the token that made the link, and that it ends with. The command line has none. */
    creator: string | null;
    teammate: string | null;
    /** Set once the code has been used. The row then only lets the same request be repeated (see pairing.ts). */
    salt: string | null;
  };
  /** Wrong pairing codes, by the address that they came from. */
  access_guesses: { source: string; at: number };
  /** Values that a running server stores for the command line, such as its public URL. */
  access_facts: { name: string; value: string };
}

export const ACCESS: Schema<AccessTables> = {
  feature: "access",
  migrations: [
    async ({ schema }) => {
      await schema
        .createTable("access_tokens")
        .addColumn("id", "text", (column) => column.primaryKey())
        .addColumn("hash", "text", (column) => column.notNull().unique())
        .addColumn("kind", "text", (column) => column.notNull())
        .addColumn("team", "text", (column) => column.notNull())
        .addColumn("subject", "text", (column) => column.notNull())
        .addColumn("scopes", "text", (column) => column.notNull())
        .addColumn("created_at", "bigint", (column) => column.notNull())
        .addColumn("expires_at", "bigint", (column) => column.notNull())
        .addColumn("used_at", "bigint")
        .execute();
      await schema
        .createTable("access_pairings")
        .addColumn("hash", "text", (column) => column.primaryKey())
        .addColumn("team", "text", (column) => column.notNull())
        .addColumn("expires_at", "bigint", (column) => column.notNull())
        .execute();
      await schema
        .createTable("access_guesses")
        .addColumn("source", "text", (column) => column.notNull())
        .addColumn("at", "bigint", (column) => column.notNull())
        .execute();
      await schema
        .createTable("access_facts")
        .addColumn("name", "text", (column) => column.primaryKey())
        .addColumn("value", "text", (column) => column.notNull())
        .execute();
    },
    async ({ schema }) => {
      for (const column of ["paired_by", "parent", "teammate", "owner"]) {
        await schema.alterTable("access_tokens").addColumn(column, "text").execute();
      }
      for (const column of ["creator", "teammate", "salt"]) {
        await schema.alterTable("access_pairings").addColumn(column, "text").execute();
      }
    },
  ],
};
