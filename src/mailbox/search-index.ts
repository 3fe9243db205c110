import { type RawBuilder, sql as raw } from "kysely";
import { type Cipher, NO_CIPHER } from "../database/cipher.ts";
import type { Dialect } from "../database/database.ts";
import { folded } from "../inbox/view/search.ts";
import type { Mailbox } from "./context.ts";

/**
 * The search index. It maps grams, which are hashes of short runs of characters, to messages: in FTS5 on SQLite, and in
 * GIN on PostgreSQL. It only narrows a search, which checks every candidate. It is filled in batches while the mailbox
 * is idle, so that it does not slow a send, and a search reads unindexed messages directly. An encrypted mailbox has no
 * index.
 */

const BATCH = 250;
const BATCH_CHARACTERS = 200_000;

/**
 * What to store in `folded_text`, so that the database can search a message that awaits indexing. It is the folded text,
 * or null if folding changes only the letters A to Z, which the database can do itself. An empty text means that the
 * database cannot rule the message out.
 */
export function foldedTextOf(cipher: Cipher, subject: string, body: string): string | null {
  if (cipher.hasKey) return null;
  if (NO_CIPHER.seal(subject) !== subject || NO_CIPHER.seal(body) !== body) return "";
  const text = `${subject}\n${body}`;
  if (Buffer.byteLength(text) === text.length) return null;
  const result = folded(text);
  return result === text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) ? null : result;
}

const isCommon = (unit: number): boolean => unit === 32 || (unit >= 97 && unit <= 122);

/**
 * Returns the grams of a text: every run of three characters, and every rarer character alone, so that `%` and a
 * two-character Chinese word are found too.
 */
function gramsOf(text: string, withSingles = true): number[] {
  const grams = new Set<number>();
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (withSingles && !isCommon(unit)) grams.add(unit);
    if (index < 2) continue;
    const run = Math.imul(text.charCodeAt(index - 2), 0x9e3779b1) ^ Math.imul(text.charCodeAt(index - 1), 0x85ebca6b);
    grams.add((run ^ Math.imul(unit, 0xc2b2ae35)) >>> 2);
  }
  return [...grams];
}

const encoded = (dialect: Dialect, grams: number[]): string =>
  dialect === "sqlite" ? grams.map((gram) => gram.toString(36)).join(" ") : `{${grams.join()}}`;

/**
 * Returns up to `most` grams, spread over the query and encoded for the index, or nothing if the index cannot narrow
 * this search.
 */
export function gramsToFind(dialect: Dialect, query: string, most: number): string | undefined {
  const grams = gramsOf(query, query.length < 3);
  const step = Math.max(1, (grams.length - 1) / (most - 1));
  const spread = grams.slice(0, most).map((_, index) => grams[Math.round(index * step)] as number);
  return spread.length > 0 ? encoded(dialect, spread) : undefined;
}

/** The start of a condition that a row of `mailbox_search` has all of some grams. */
export const HAS_GRAMS = { sqlite: raw`mailbox_search match`, postgres: raw`grams @>` };

/** Returns when the first and the last unindexed message were sent, if there are any. */
export async function backlogOf({ database }: Pick<Mailbox, "database">) {
  if (database.cipher.hasKey) return undefined;
  const end = (direction: "asc" | "desc") =>
    raw`(select created_at from mailbox_messages where is_indexed = 0 order by seq ${raw.raw(direction)} limit 1)`;
  const ends = raw<{ first: number | null; last: number }>`select ${end("asc")} as first, ${end("desc")} as last`;
  const [{ first = null, last = 0 } = {}] = (await ends.execute(database.read)).rows;
  return first === null ? undefined : { first, last };
}

/** Indexes one batch, of any team's messages, and says whether there was one. */
export async function indexNextBatch({ database }: Pick<Mailbox, "database">): Promise<boolean> {
  const { cipher, dialect } = database;
  if (!(await backlogOf({ database }))) return false;

  await database.write(["mailbox index"], async ({ sql }) => {
    const seqs: number[] = [];
    const values: RawBuilder<unknown>[] = [];
    let characters = 0;
    const backlog = sql
      .selectFrom("mailbox_messages")
      .select(["seq", "subject", "body"])
      .where("is_indexed", "=", raw.lit(0));
    for (const { seq, subject, body } of await backlog.orderBy("seq").limit(BATCH).execute()) {
      const text = folded(`${cipher.open(subject)}\n${cipher.open(body)}`);
      seqs.push(seq);
      values.push(raw`(cast(${seq} as bigint), ${encoded(dialect, gramsOf(text))})`);
      characters += text.length;
      if (characters > BATCH_CHARACTERS) break;
    }
    if (seqs.length === 0) return;
    await sql
      .updateTable("mailbox_messages")
      .set({ is_indexed: 1, folded_text: null })
      .where("seq", "in", seqs)
      .execute();
    await raw`insert into mailbox_search (rowid, grams) values ${raw.join(values)}`.execute(sql);
  });
  return true;
}
