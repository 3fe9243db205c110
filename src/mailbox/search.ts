import { sql as raw } from "kysely";
import { type Mailbox, requireSight } from "./context.ts";
import { fitting } from "./limits.ts";
import { messageOf } from "./message.ts";
import { folded, gramsToFind, hasGrams } from "./search-index.ts";
import type { Input } from "./tools.ts";

const LARGEST_PAGE = 1000;

interface Candidate {
  seq: number;
  subject: string;
  body: string;
}

/** The newest messages before `before` that may match. One statement, so that none is missed while it is being indexed. */
async function candidates(
  { database, team }: Mailbox,
  wanted: string,
  agent: string | undefined,
  before: number,
  most: number,
) {
  // The concatenation keeps SQLite to the order of `seq`: it would rather use the team's index, and sort everything.
  const isVisible = raw`team || '' = ${team} ${agent === undefined ? raw`` : raw`and ${agent} in (sender, recipient)`}`;
  const newest = (from: string, key: string, condition: unknown) => raw<Candidate>`
    select seq, subject, body from ${raw.raw(from)}
    where ${condition} and ${raw.raw(key)} < cast(${before} as bigint) and ${isVisible}
    order by ${raw.raw(key)} desc limit ${most}`;

  const scan = async (condition: unknown) =>
    (await newest("mailbox_messages", "seq", condition).execute(database.read)).rows;
  if (database.cipher.hasKey) return scan(raw`true`);
  const grams = gramsToFind(wanted);
  // That leaves a letter or two from a to z, which the database can look for itself in text that is all ASCII.
  const mayHold = (text: unknown) =>
    raw`lower(${text}) like ${`%${wanted}%`} or octet_length(${text}) > length(${text})`;
  if (grams.length === 0) return scan(raw`(${mayHold(raw`subject`)} or ${mayHold(raw`body`)})`);
  const joined = "mailbox_search join mailbox_messages on seq = mailbox_search.rowid";
  const both = raw<Candidate>`
    select * from (${newest(joined, "mailbox_search.rowid", hasGrams(database.dialect, grams))}) as narrowed
    union all select * from (${newest("mailbox_messages", "seq", raw`is_indexed = 0`)}) as backlog
    order by seq desc limit ${most}`;
  return (await both.execute(database.read)).rows;
}

/** Finds the query as it is written, anywhere in a subject or a body, in any letter case. The newest come first. */
export async function search(mailbox: Mailbox, { query, agent = mailbox.boundTo, limit, offset }: Input<"msg_search">) {
  if (agent !== undefined) requireSight(mailbox, agent);
  const { cipher, read } = mailbox.database;
  const wanted = folded(query);
  const holds = (stored: string) => folded(cipher.open(stored)).includes(wanted);

  const found: number[] = [];
  let before = Number.MAX_SAFE_INTEGER;
  for (let most = limit; found.length < offset + limit; most = Math.min(4 * most, LARGEST_PAGE)) {
    const page = await candidates(mailbox, wanted, agent, before, most);
    for (const { seq, subject, body } of page) if (holds(subject) || holds(body)) found.push(seq);
    if (page.length < most) break;
    before = (page.at(-1) as Candidate).seq;
  }

  const seqs = found.slice(offset, offset + limit);
  const rows =
    seqs.length > 0
      ? await read.selectFrom("mailbox_messages").selectAll().where("seq", "in", seqs).orderBy("seq", "desc").execute()
      : [];
  const messages = fitting(rows.map((row) => messageOf(mailbox, row)));
  return { query, count: messages.length, offset, messages };
}
