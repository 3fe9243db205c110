import type { Schema } from "../../database/database.ts";

export interface OAuthTables {
  /** Whatever oidc-provider stores: clients, logins under way, grants, codes and tokens. */
  oauth_records: {
    model: string;
    /** Of the record's id. A token is its own id, and is nowhere else. */
    hash: string;
    grant_id: string | null;
    payload: string;
    created_at: number;
    /** A client has none. */
    expires_at: number | null;
    /** When a code or a refresh token was spent, or a client was last approved. */
    used_at: number | null;
  };
  /** What the person approved. No token counts without its row here. */
  oauth_grants: {
    id: string;
    team: string;
    subject: string;
    scopes: string;
    client_name: string;
    /** The host that the login returned to. */
    destination: string;
    created_at: number;
    /** When it was last given a token. */
    renewed_at: number;
    expires_at: number;
  };
  oauth_keys: { name: string; value: string };
}

export const OAUTH: Schema<OAuthTables> = {
  feature: "oauth",
  sealed: { oauth_records: ["payload"], oauth_keys: ["value"] },
  migrations: [
    async ({ schema }) => {
      await schema
        .createTable("oauth_records")
        .addColumn("model", "text", (column) => column.notNull())
        .addColumn("hash", "text", (column) => column.notNull())
        .addColumn("grant_id", "text")
        .addColumn("payload", "text", (column) => column.notNull())
        .addColumn("created_at", "bigint", (column) => column.notNull())
        .addColumn("expires_at", "bigint")
        .addColumn("used_at", "bigint")
        .addPrimaryKeyConstraint("oauth_records_key", ["model", "hash"])
        .execute();
      for (const column of ["grant_id", "expires_at"]) {
        await schema.createIndex(`oauth_records_${column}`).on("oauth_records").column(column).execute();
      }

      let grants = schema.createTable("oauth_grants").addColumn("id", "text", (column) => column.primaryKey());
      for (const name of ["team", "subject", "scopes", "client_name", "destination"]) {
        grants = grants.addColumn(name, "text", (column) => column.notNull());
      }
      for (const name of ["created_at", "renewed_at", "expires_at"]) {
        grants = grants.addColumn(name, "bigint", (column) => column.notNull());
      }
      await grants.execute();

      await schema
        .createTable("oauth_keys")
        .addColumn("name", "text", (column) => column.primaryKey())
        .addColumn("value", "text", (column) => column.notNull())
        .execute();
    },
  ],
};
