import { type Kysely, type RawBuilder, sql as raw } from "kysely";
import { MARK } from "../database/cipher.ts";
import type { Dialect } from "../database/database.ts";
import { prepared } from "../database/prepared.ts";
import { folded } from "../inbox/view/search.ts";
import { type Mailbox, requireMayRead } from "./context.ts";
import { withinResultSize } from "./limits.ts";
import { type MessageRow, messageFromRow } from "./message.ts";
import type { MailboxTables } from "./schema.ts";
import { gramsToFind, HAS_GRAMS } from "./search-index.ts";
import type { MailboxInput } from "./tools.ts";

/** The `msg_search` tool. The database narrows the candidates, and each is then checked against the query. */

const LARGEST_PAGE = 1000;

/**
 * How many grams to look up. Each costs a look-up, and a few nearly always narrow enough, so only later pages use more.
 */
const GRAMS = { first: 6, later: 32 };

/** Asks for the newest `most` messages before `before` that may match. An empty `agent` means anyone's. */
interface Page {
  team: string;
  agent: string;
  before: number;
  most: number;
  grams: string | undefined;
  pattern: string;
}

/**
 * Selects the newest candidates that meet `condition`. The concatenation stops SQLite from using the team's index and
 * sorting everything. The conditions are in the order in which it should test them.
 */
const newest = (page: Page, condition: RawBuilder<unknown>, from = raw`mailbox_messages`, key = raw`seq`) =>
  raw<MessageRow>`
    select mailbox_messages.* from ${from}
    where (${page.agent} = '' or sender = ${page.agent} or recipient = ${page.agent})
      and ${condition} and ${key} < cast(${page.before} as bigint) and team || '' = ${page.team}
    order by ${key} desc limit ${page.most}`;

/** Messages that await indexing and may match. Reading the table's end is twice as fast as going through their index. */
function awaitsIndexAndMayMatch(dialect: Dialect, { pattern }: Page): RawBuilder<unknown> {
  const like = raw`like ${pattern} escape '!'`;
  // SQLite's `like` ignores the case of A to Z by itself.
  const contains = (text: unknown) =>
    dialect === "sqlite" ? raw`${text} ${like}` : raw`lower(${text} collate "C") ${like}`;
  return raw`seq >= (select min(seq) from mailbox_messages where is_indexed = 0)
    and case when folded_text is null then ${contains(raw`subject`)} or ${contains(raw`body`)}
      else folded_text = '' or folded_text ${like} end
    and is_indexed + 0 = 0`;
}

/**
 * A condition that rules out non-matching text if it is all ASCII and stored unencoded. It lets any other text through.
 */
function mayMatch({ pattern }: Page): RawBuilder<unknown> {
  const mayContain = (text: unknown) =>
    raw`lower(${text}) like ${pattern} escape '!' or octet_length(${text}) > length(${text}) or ${text} like ${`${MARK}%`}`;
  return raw`(${mayContain(raw`subject`)} or ${mayContain(raw`body`)})`;
}

const candidates = (build: (page: Page) => RawBuilder<MessageRow>) =>
  prepared((sql: Kysely<MailboxTables>, page: Page) => ({ compile: () => build(page).compile(sql) }));

/** The index and what awaits it are read in one statement, so that no message is missed while it is being indexed. */
const byIndex = (dialect: Dialect) =>
  candidates((page) => {
    const joined = raw`mailbox_search join mailbox_messages on seq = mailbox_search.rowid`;
    const narrowed = newest(page, raw`${HAS_GRAMS[dialect]} ${page.grams}`, joined, raw`mailbox_search.rowid`);
    return raw`select * from (${narrowed}) as narrowed
      union all select * from (${newest(page, awaitsIndexAndMayMatch(dialect, page))}) as backlog
      order by seq desc limit ${page.most}`;
  });

const BY_INDEX = { sqlite: byIndex("sqlite"), postgres: byIndex("postgres") };

/** Finds candidates without the index, for a query that has no grams: one or two letters from a to z. */
const byPattern = candidates((page) => newest(page, mayMatch(page)));

const everything = candidates((page) => newest(page, raw`true`));

/** Finds the query as it is written, anywhere in a subject or a body, in any letter case. The newest come first. */
export async function search(
  mailbox: Mailbox,
  { query, agent = mailbox.boundTo, limit, offset }: MailboxInput<"msg_search">,
) {
  if (agent !== undefined) requireMayRead(mailbox, agent);
  const { cipher, dialect, read } = mailbox.database;
  const wanted = folded(query);
  const grams = gramsToFind(dialect, wanted, GRAMS.first);
  const narrowed = grams === undefined ? byPattern : BY_INDEX[dialect];
  const fetch = cipher.hasKey ? everything : narrowed;
  const contains = (stored: string) => folded(cipher.open(stored)).includes(wanted);

  const page = {
    team: mailbox.team,
    agent: agent ?? "",
    before: Number.MAX_SAFE_INTEGER,
    most: limit,
    grams,
    pattern: `%${wanted.replace(/[!%_]/g, "!$&")}%`,
  };
  const found: MessageRow[] = [];
  let skipped = 0;
  while (found.length < limit) {
    const { rows } = await fetch(read, page);
    for (const row of rows) if ((contains(row.subject) || contains(row.body)) && skipped++ >= offset) found.push(row);
    if (rows.length < page.most) break;
    page.before = (rows.at(-1) as MessageRow).seq;
    page.grams = gramsToFind(dialect, wanted, GRAMS.later);
    page.most = Math.min(4 * page.most, LARGEST_PAGE);
  }
  const messages = withinResultSize(found.slice(0, limit).map((row) => messageFromRow(mailbox, row)));
  return { query, count: messages.length, offset, messages };
}
