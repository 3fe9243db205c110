import { randomInt } from "node:crypto";
import type { Storage, Transaction } from "../database/database.ts";
import { InboxError } from "../inbox/error.ts";
import { MINUTE } from "../inbox/limits.ts";
import { isLoopback } from "./address.ts";
import { ACCESS, type AccessTables } from "./tables.ts";
import { hashOf, mint, type Token } from "./tokens.ts";

export const PAIRING_MS = 10 * MINUTE;

/** Wrong codes from one address, within the life of a code. */
const GUESSES = 10;

/** Crockford's: no two of its characters look alike. Sixteen of them hold 80 bits. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

export interface Pairing {
  code: string;
  /** The code is in the fragment, which reaches no proxy and no log. */
  link: string;
  /** Only this computer can follow the link, so a QR code would be of no use. */
  isLocal: boolean;
  expiresAt: number;
}

/** The same for a code however it was typed. */
const hashOfCode = (code: string): string =>
  hashOf(
    code
      .toUpperCase()
      .replace(/[^0-9A-Z]/g, "")
      .replaceAll("O", "0")
      .replace(/[IL]/g, "1"),
  );

export interface PairingTerms {
  team: string;
  /** The id of the credential that asks for the link. The link works only while that credential does. */
  creator?: string;
  /** The person whom the device will answer as on a team server. */
  teammate?: string;
}

/** Creates a code that pairs one browser. Whoever calls this has made sure that the person asked for it. */
export async function createPairing(
  storage: Storage,
  { team, creator, teammate }: PairingTerms,
  publicUrl: URL,
): Promise<Pairing> {
  const group = () => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
  const code = Array.from({ length: 4 }, group).join("-");
  const expiresAt = Date.now() + PAIRING_MS;
  await (await storage.use(ACCESS)).write([], async ({ sql }) => {
    await sql.deleteFrom("access_pairings").where("expires_at", "<=", Date.now()).execute();
    await sql.deleteFrom("access_guesses").execute();
    await sql
      .insertInto("access_pairings")
      .values({ hash: hashOfCode(code), team, creator, teammate, expires_at: expiresAt })
      .execute();
  });
  return { code, link: `${publicUrl}#pair=${code}`, isLocal: isLoopback(publicUrl), expiresAt };
}

export interface Attempt {
  code: string;
  /** What to call the device. */
  name: string;
  /** The address that the attempt came from. */
  source: string;
}

/** Mints a device's token, unless the credential that made the link has ended. Namesakes are numbered. */
async function mintDevice(transaction: Transaction<AccessTables>, link: AccessTables["access_pairings"], name: string) {
  const { team, creator } = link;
  const live = transaction.sql
    .selectFrom("access_tokens")
    .where("team", "=", team)
    .where("expires_at", ">", Date.now());
  const tokens = await live.select(["id", "subject"]).execute();
  const pairedBy = tokens.find(({ id }) => id === creator)?.subject;
  if (creator !== null && pairedBy === undefined) return undefined;

  const taken = new Set(tokens.map(({ subject }) => subject));
  let subject = name;
  for (let count = 2; taken.has(subject); count++) subject = `${name} (${count})`;
  const teammate = link.teammate ?? undefined;
  return mint(transaction, { kind: "device", team, subject, scopes: ["person"], pairedBy, teammate });
}

/** Trades a code, once, for a device's token. */
export async function pair(
  storage: Storage,
  { code, name, source }: Attempt,
): Promise<{ token: Token; secret: string }> {
  const paired = await (await storage.use(ACCESS)).write([`pairing:${source}`], async (transaction) => {
    const { sql } = transaction;
    const now = Date.now();
    await sql
      .deleteFrom("access_guesses")
      .where("at", "<", now - PAIRING_MS)
      .execute();
    const guesses = await sql.selectFrom("access_guesses").select("at").where("source", "=", source).execute();
    if (guesses.length >= GUESSES) {
      throw new InboxError("limit", "Too many wrong codes. Get a new one with: agent-inbox pair");
    }
    const live = sql.deleteFrom("access_pairings").where("hash", "=", hashOfCode(code)).where("expires_at", ">", now);
    const found = await live.returningAll().executeTakeFirst();
    if (found) return mintDevice(transaction, found, name);
    await sql.insertInto("access_guesses").values({ source, at: now }).execute();
    return undefined;
  });
  if (paired) return paired;
  throw new InboxError("forbidden", "That code is wrong, used or expired. Get a new one with: agent-inbox pair");
}

export async function rememberPublicUrl(storage: Storage, { href }: URL): Promise<void> {
  await (await storage.use(ACCESS)).write([], ({ sql }) =>
    sql
      .insertInto("access_facts")
      .values({ name: "public-url", value: href })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ value: href }))
      .execute(),
  );
}

/** Where the server that last started can be reached. */
export async function recallPublicUrl(storage: Storage): Promise<URL | undefined> {
  const { read } = await storage.use(ACCESS);
  const row = await read.selectFrom("access_facts").select("value").where("name", "=", "public-url").executeTakeFirst();
  return row && new URL(row.value);
}
