import type { Kysely } from "kysely";
import type { Storage } from "../../database/database.ts";
import { prepared } from "../../database/prepared.ts";
import { InboxError } from "../../inbox/error.ts";
import { MINUTE } from "../../inbox/limits.ts";
import type { Server } from "../context.ts";
import { isResource } from "../mcp/resource.ts";
import type { Principal, Scope } from "../principal.ts";
import { prepareRevocation } from "../revocation.ts";
import { accessOf, hashOf } from "../tokens.ts";
import { OAUTH, type OAuthTables } from "./tables.ts";

/**
 * Records, lists and revokes the person's approvals of OAuth clients, and finds the approval behind an access token.
 */

/** The scopes that a client can be given. `person` is not one of them. */
export const CLIENT_SCOPES = ["read", "write"] as const satisfies Scope[];

/** How long the person has to approve, and then the client to fetch its tokens. */
export const LOGIN_MS = 10 * MINUTE;

/** One approval of one client. It lasts for as long as the client keeps renewing it. */
export interface ClientGrant extends Principal {
  clientName: string;
  destination: string;
  renewedAt: number;
}

type Row = OAuthTables["oauth_grants"];

const grantOf = (row: Row): ClientGrant => ({
  id: row.id,
  team: row.team,
  subject: row.subject,
  scopes: row.scopes.split(" ") as Scope[],
  clientName: row.client_name,
  destination: row.destination,
  renewedAt: row.renewed_at,
  expiresAt: row.expires_at,
});

/** Stores an approval. The caller must have checked that the person gave it. */
export async function recordApproval(
  storage: Storage,
  clientId: string,
  { clientName, scopes, ...grant }: Omit<ClientGrant, "renewedAt" | "expiresAt">,
): Promise<void> {
  const now = Date.now();
  const times = { created_at: now, renewed_at: now, expires_at: now + LOGIN_MS };
  await (await storage.use(OAUTH)).write([], async ({ sql, signal }) => {
    const row = { ...grant, ...times, client_name: clientName, scopes: scopes.join(" ") };
    await sql.insertInto("oauth_grants").values(row).execute();
    const client = sql.updateTable("oauth_records").where("model", "=", "Client").where("hash", "=", hashOf(clientId));
    await client.set({ used_at: now }).execute();
    signal(accessOf(grant.team));
  });
}

/** Ends a grant with all its codes and tokens, and all that its client has made with them. */
export async function endGrant(storage: Storage, id: string): Promise<void> {
  const endWhatItMade = await prepareRevocation(storage);
  await (await storage.use(OAUTH)).write([], async (transaction) => {
    const { sql, signal } = transaction;
    const ended = await sql.deleteFrom("oauth_grants").where("id", "=", id).returning("team").executeTakeFirst();
    await sql.deleteFrom("oauth_records").where("grant_id", "=", id).execute();
    if (!ended) return;
    await endWhatItMade(transaction, { id, team: ended.team });
    signal(accessOf(ended.team));
  });
}

/** Lists a team's unexpired grants, newest first. */
export async function listGrants(storage: Storage, team: string): Promise<ClientGrant[]> {
  const { read } = await storage.use(OAUTH);
  const live = read
    .selectFrom("oauth_grants")
    .selectAll()
    .where("team", "=", team)
    .where("expires_at", ">", Date.now());
  return (await live.orderBy("created_at", "desc").orderBy("id").execute()).map(grantOf);
}

export async function revokeGrant(storage: Storage, team: string, id: string): Promise<ClientGrant> {
  const grant = (await listGrants(storage, team)).find((each) => each.id === id);
  if (!grant) throw new InboxError("not-found", "No client has that access. It may have been revoked already.");
  await endGrant(storage, id);
  return grant;
}

const findAccessToken = prepared((sql: Kysely<OAuthTables>, { hash }: { hash: string }) =>
  sql
    .selectFrom("oauth_records as token")
    .innerJoin("oauth_grants", "oauth_grants.id", "token.grant_id")
    .select(["id", "team", "subject", "token.payload", "token.expires_at"])
    .where("token.model", "=", "AccessToken")
    .where("token.hash", "=", hash),
);

/**
 * Returns who an access token stands for, if it was issued for this server's MCP endpoint. It does not load the
 * provider.
 */
export async function findBearer(server: Server, secret: string): Promise<Principal | undefined> {
  const { read, cipher } = await server.storage.use(OAUTH);
  const [row] = (await findAccessToken(read, { hash: hashOf(secret) })).rows;
  if (!row) return undefined;
  const { aud = "", scope = "" }: { aud?: string; scope?: string } = JSON.parse(cipher.open(row.payload));
  if (!isResource(server, aud)) return undefined;
  const scopes = CLIENT_SCOPES.filter((each) => scope.split(" ").includes(each));
  return { id: row.id, team: row.team, subject: row.subject, scopes, expiresAt: row.expires_at ?? 0 };
}
