import { createHash, randomBytes } from "node:crypto";
import type { Storage, Transaction } from "../database/database.ts";
import { ignoreError } from "../inbox/debug.ts";
import { InboxError } from "../inbox/error.ts";
import { DAY, MINUTE } from "../inbox/limits.ts";
import { excerpt } from "../inbox/text.ts";
import { ALL_SCOPES, isPerson, type Principal, type Scope } from "./principal.ts";
import { prepareRevocation } from "./revocation.ts";
import { ACCESS, type AccessTables } from "./tables.ts";

type Row = AccessTables["access_tokens"];

export const TOKEN_LIFETIME_MS = 90 * DAY;
const TOKEN_MARK = "ainbox_";

/** How stale "last used" may be. It spares nearly every request a write. */
const USE_GRAIN_MS = 5 * MINUTE;

/** All that is known of a token. Its secret is shown once, and only a hash is kept. */
export interface Token extends Principal {
  kind: Row["kind"];
  createdAt: number;
  usedAt?: number;
  /** The name of the device or token that made this device's pairing link. */
  pairedBy?: string;
}

export interface Grant extends Pick<Token, "team" | "subject" | "scopes" | "pairedBy" | "teammate"> {
  kind?: Row["kind"];
  lifetimeMs?: number;
}

/** Signalled when a team's tokens come or go. */
export const accessOf = (team: string): string => `access:${team}`;

export const newSecret = (): string => randomBytes(32).toString("base64url");

/** Secrets are long and random, so a fast hash is enough. */
export const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("hex");

const tokenOf = (row: Row): Token => ({
  id: row.id,
  kind: row.kind,
  team: row.team,
  subject: row.subject,
  scopes: row.scopes.split(" ") as Scope[],
  createdAt: row.created_at,
  expiresAt: row.expires_at,
  usedAt: row.used_at ?? undefined,
  pairedBy: row.paired_by ?? undefined,
  teammate: row.teammate ?? undefined,
});

/** The person's scope brings all the others. Whoever calls this has made sure that the person asked for it. */
export async function mint({ sql, signal }: Transaction<AccessTables>, grant: Grant) {
  const { team, subject, scopes, kind = "token", lifetimeMs = TOKEN_LIFETIME_MS } = grant;
  const secret = TOKEN_MARK + newSecret();
  const now = Date.now();
  const row: Row = {
    id: randomBytes(6).toString("hex"),
    hash: hashOf(secret),
    kind,
    team,
    subject,
    scopes: ALL_SCOPES.filter((scope) => isPerson(grant) || scopes.includes(scope)).join(" "),
    created_at: now,
    expires_at: Math.round(now + lifetimeMs),
    used_at: null,
    paired_by: grant.pairedBy ?? null,
    teammate: grant.teammate ?? null,
  };
  await sql.insertInto("access_tokens").values(row).execute();
  signal(accessOf(team));
  return { token: tokenOf(row), secret };
}

export async function createToken(storage: Storage, grant: Grant): Promise<{ token: Token; secret: string }> {
  return (await storage.use(ACCESS)).write([], (transaction) => mint(transaction, grant));
}

/** The live token with this secret, if there is one. */
export async function findToken(storage: Storage, secret: string): Promise<Token | undefined> {
  if (!secret.startsWith(TOKEN_MARK)) return undefined;
  const { read, write } = await storage.use(ACCESS);
  const row = await read.selectFrom("access_tokens").selectAll().where("hash", "=", hashOf(secret)).executeTakeFirst();
  const now = Date.now();
  if (!row || row.expires_at <= now) return undefined;
  if (now - (row.used_at ?? 0) > USE_GRAIN_MS) {
    // A full disk must not lock the person out.
    await write([], ({ sql }) =>
      sql.updateTable("access_tokens").set({ used_at: now }).where("id", "=", row.id).execute(),
    ).catch(ignoreError("record a token's use"));
  }
  return tokenOf(row);
}

/** The newest first, expired ones too. */
export async function listTokens(storage: Storage, team: string): Promise<Token[]> {
  const { read } = await storage.use(ACCESS);
  const query = read.selectFrom("access_tokens").selectAll().where("team", "=", team);
  return (await query.orderBy("created_at", "desc").orderBy("id").execute()).map(tokenOf);
}

/** Ends a token or a paired device, and all that it has made. */
export async function revokeToken(storage: Storage, team: string, id: string): Promise<Token> {
  const endWhatItMade = await prepareRevocation(storage);
  return (await storage.use(ACCESS)).write([], async (transaction) => {
    const { sql, signal } = transaction;
    const query = sql.deleteFrom("access_tokens").where("team", "=", team).where("id", "=", id);
    const row = await query.returningAll().executeTakeFirst();
    if (!row) {
      throw new InboxError("not-found", `No token has the id ${excerpt(id, 12)}. See them all: agent-inbox token list`);
    }
    await endWhatItMade(transaction, row);
    signal(accessOf(team));
    return tokenOf(row);
  });
}
