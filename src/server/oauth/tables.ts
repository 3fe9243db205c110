import type { CreateTableBuilder } from "kysely";
import type { Schema } from "../../database/database.ts";

/** The tables of the OAuth server. */
export interface OAuthTables {
  /** Whatever oidc-provider stores: clients, logins under way, grants, codes and tokens. */
  oauth_records: {
    model: string;
    /** A hash of the record's id. A token's id is the token itself, so it is never stored. */
    hash: string;
    grant_id: string | null;
    payload: string;
    created_at: number;
    /** A client's record never expires. */
    expires_at: number | null;
    /** When a code or a refresh token was spent, or a client was last approved. */
    used_at: number | null;
  };
  /** The person's approvals. A token works only while its grant has a row here. */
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
      const create = (name: string, key: string[], texts: string[], times: string[] = []) => {
        let table: CreateTableBuilder<string, string> = schema.createTable(name);
        for (const text of [...key, ...texts]) table = table.addColumn(text, "text", (column) => column.notNull());
        for (const time of times) table = table.addColumn(time, "bigint", (column) => column.notNull());
        return table.addPrimaryKeyConstraint(`${name}_key`, key);
      };

      await create("oauth_records", ["model", "hash"], ["payload"], ["created_at"])
        .addColumn("grant_id", "text")
        .addColumn("expires_at", "bigint")
        .addColumn("used_at", "bigint")
        .execute();
      for (const column of ["grant_id", "expires_at"]) {
        await schema.createIndex(`oauth_records_${column}`).on("oauth_records").column(column).execute();
      }
      const facts = ["team", "subject", "scopes", "client_name", "destination"];
      await create("oauth_grants", ["id"], facts, ["created_at", "renewed_at", "expires_at"]).execute();
      await create("oauth_keys", ["name"], ["value"]).execute();
    },
  ],
};
