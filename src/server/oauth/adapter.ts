import type { Kysely } from "kysely";
import { type Adapter, type AdapterPayload, errors } from "oidc-provider";
import type { Database, Storage, Transaction } from "../../database/database.ts";
import { SECOND } from "../../inbox/limits.ts";
import { accessOf, hashOf } from "../tokens.ts";
import { endGrant } from "./grants.ts";
import { dropUngrantedScopes, REUSE_GRACE_MS, spendOlderTokens } from "./refresh.ts";
import type { OAuthTables } from "./tables.ts";

/** Stores oidc-provider's records (clients, logins, grants, codes and tokens) in our database. */

type Sql = Kysely<OAuthTables>;

/** How many unapproved records of each kind are kept. Anyone may register or begin a login, so these need a limit. */
export const MAX_UNAPPROVED = 200;
const CLIENT_BYTES = 8192;

const nothing = async (): Promise<undefined> => undefined;

async function pruneRecords(sql: Sql, model: string, now: number): Promise<void> {
  await sql.deleteFrom("oauth_records").where("expires_at", "<", now).execute();
  await sql.deleteFrom("oauth_grants").where("expires_at", "<", now).execute();
  const unapproved = sql
    .selectFrom("oauth_records")
    .select("hash")
    .where((row) => row.and({ model }).and("grant_id", "is", null).and("used_at", "is", null));
  const surplus = unapproved.orderBy("created_at", "desc").limit(MAX_UNAPPROVED).offset(MAX_UNAPPROVED);
  await sql.deleteFrom("oauth_records").where("model", "=", model).where("hash", "in", surplus).execute();
}

/** Extends a grant's expiry, so that it lasts as long as its longest-lived token. */
async function extendGrant({ sql, signal }: Transaction<OAuthTables>, id: string, until: number): Promise<void> {
  const grant = sql.updateTable("oauth_grants").where("id", "=", id).where("expires_at", "<", until);
  const renewed = await grant.set({ expires_at: until, renewed_at: Date.now() }).returning("team").executeTakeFirst();
  if (renewed) signal(accessOf(renewed.team));
  const record = sql.updateTable("oauth_records").where("model", "=", "Grant").where("hash", "=", hashOf(id));
  await record.where("expires_at", "<", until).set({ expires_at: until }).execute();
}

/** Serializes a record without anything that could be used as a credential. */
function storable(model: string, { jti, client_secret, ...payload }: AdapterPayload): string {
  const text = JSON.stringify({ ...payload, client_secret: client_secret && hashOf(client_secret) });
  if (model !== "Client" || text.length <= CLIENT_BYTES) return text;
  throw new errors.InvalidClientMetadata(`the client's metadata is longer than ${CLIENT_BYTES} characters`);
}

/** Creates the adapter for one of oidc-provider's models. */
export function adapterFor(storage: Storage, { read, write, cipher }: Database<OAuthTables>, model: string): Adapter {
  const keyOf = (id: string) => ({ model, hash: hashOf(id) });
  const revokeByGrantId = (id: string) => endGrant(storage, id);
  const isRefreshToken = model === "RefreshToken";
  const isSpent = (usedAt: number | null) =>
    usedAt !== null && !(isRefreshToken && Date.now() - usedAt < REUSE_GRACE_MS);

  async function upsert(id: string, given: AdapterPayload, seconds?: number): Promise<void> {
    const now = Date.now();
    const grant_id = model === "Grant" ? id : (given.grantId ?? null);
    const expires_at = seconds ? now + seconds * SECOND : null;
    const payload = cipher.seal(storable(model, given));
    await write([], async (transaction) => {
      const { sql } = transaction;
      await sql
        .insertInto("oauth_records")
        .values({ ...keyOf(id), grant_id, payload, created_at: now, expires_at })
        .onConflict((conflict) => conflict.columns(["model", "hash"]).doUpdateSet({ payload, expires_at }))
        .execute();
      if (grant_id && expires_at) await extendGrant(transaction, grant_id, expires_at);
      await pruneRecords(sql, model, now);
    });
  }

  async function find(id: string): Promise<AdapterPayload | undefined> {
    const query = read.selectFrom("oauth_records").selectAll();
    const row = await query.where((each) => each.and(keyOf(id))).executeTakeFirst();
    if (!row) return undefined;
    const payload: AdapterPayload = JSON.parse(cipher.open(row.payload));
    if (row.expires_at === null) return payload;
    if (isRefreshToken) await dropUngrantedScopes(payload);
    const consumed = isSpent(row.used_at) ? row.used_at : undefined;
    return { ...payload, jti: id, exp: Math.floor(row.expires_at / SECOND), consumed };
  }

  /** Marks a code or a refresh token as used. The provider has checked already, but another request may have come between. */
  async function consume(id: string): Promise<void> {
    const before = await write([`oauth ${hashOf(id)}`], async ({ sql }) => {
      const record = sql.selectFrom("oauth_records").select(["used_at", "grant_id"]);
      const row = await record.where((each) => each.and(keyOf(id))).executeTakeFirst();
      if (!row || row.used_at !== null) return row;
      const now = Date.now();
      await sql
        .updateTable("oauth_records")
        .set({ used_at: now })
        .where((each) => each.and(keyOf(id)))
        .execute();
      if (isRefreshToken && row.grant_id) await spendOlderTokens(sql, row.grant_id, now);
      return row;
    });
    if (before && !isSpent(before.used_at)) return;
    if (before?.grant_id) await revokeByGrantId(before.grant_id);
    throw new errors.InvalidGrant("already used");
  }

  async function destroy(id: string): Promise<void> {
    await write([], ({ sql }) =>
      sql
        .deleteFrom("oauth_records")
        .where((each) => each.and(keyOf(id)))
        .execute(),
    );
  }

  const adapter = { upsert, find, consume, destroy, revokeByGrantId, findByUid: nothing, findByUserCode: nothing };
  // No session is stored: the pairing identifies the person, and they approve every login.
  return model === "Session" ? { ...adapter, upsert: nothing } : adapter;
}
