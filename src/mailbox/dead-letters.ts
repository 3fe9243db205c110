import type { Kysely } from "kysely";
import { isoOf } from "../inbox/item.ts";
import type { Location } from "../inbox/project.ts";
import { excerpt } from "../inbox/text.ts";
import { collectAnswers } from "./answers.ts";
import { type Mailbox, type MailboxTransaction, requireMayActAs, scoped } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { MAILBOX_LIMITS, withinResultSize } from "./limits.ts";
import {
  hasStatusIn,
  involving,
  type MessageRow,
  messageFromRow,
  messagesOf,
  OUTSTANDING,
  statusAt,
} from "./message.ts";
import { isReserved, USER } from "./names.ts";
import type { MailboxTables } from "./schema.ts";
import { sendMessage } from "./send.ts";
import { storeMessage } from "./store-message.ts";
import type { MailboxInput } from "./tools.ts";

/** Lists, retries and purges dead letters: messages that expired or could not be delivered. */

const deadLettersOf = (mailbox: Mailbox, sql: Kysely<MailboxTables>) =>
  messagesOf(mailbox, sql)
    .where(hasStatusIn(mailbox, [...OUTSTANDING, "expired"]))
    .where(statusAt(Date.now()), "=", "expired")
    .where(involving(mailbox.boundTo));

/** Returns one page of the dead letters, the latest first, and how many there are in all. */
export async function pageOfDeadLetters(mailbox: Mailbox, { limit, offset }: MailboxInput<"dlq_list">) {
  const dead = deadLettersOf(mailbox, mailbox.database.read);
  const rows = await dead.selectAll().orderBy("seq", "desc").limit(limit).offset(offset).execute();
  const { total } = await dead.select(({ fn }) => fn.countAll<number>().as("total")).executeTakeFirstOrThrow();
  return { rows, total };
}

/** Lists dead letters. Each has the id of the message that it was. */
export async function listDeadLetters(mailbox: Mailbox, page: MailboxInput<"dlq_list">) {
  const { rows, total } = await pageOfDeadLetters(mailbox, page);
  const entries = withinResultSize(
    rows.map((row) => {
      const { status, expires_at, ...message } = messageFromRow(mailbox, row);
      const moved_at = isoOf(Math.min(row.ended_at ?? Infinity, row.expires_at));
      return { ...message, reason: row.reason ?? "expired", original_message_id: row.id, moved_at };
    }),
  );
  return { count: entries.length, total, entries };
}

/** Returns the mailbox with `locate` set to the project from which a message to the person was first sent. */
function inOriginalProject(mailbox: Mailbox, { location }: MessageRow): Mailbox {
  if (location === null) return mailbox;
  const { project, place }: Location = JSON.parse(mailbox.database.cipher.open(location));
  return { ...mailbox, locate: async () => ({ project, place }) };
}

/**
 * Sends a dead letter again, with a new id and a new lifetime, in its own thread and, for the person, to its own project.
 * If its `dedup_key` shows that it has been sent again already, it is only deleted. Of two retries at once, one succeeds.
 */
export async function retryDeadLetter(mailbox: Mailbox, { dlq_id }: MailboxInput<"dlq_retry">) {
  const problem = `There is no dead letter ${excerpt(dlq_id, 60)}.`;
  const missing = refusalWithHint("not-found", { hint: "deadLetter", problem });
  const row = await deadLettersOf(mailbox, mailbox.database.read)
    .selectAll()
    .where("id", "=", dlq_id)
    .executeTakeFirst();
  if (!row) throw missing;
  // What the person wrote may no longer apply, so only the person can send it again.
  if (isReserved(row.sender)) requireMayActAs(mailbox, USER);
  const { id, status, created_at, expires_at, ...message } = messageFromRow(mailbox, row);
  const outgoing = { ...message, dedup_key: row.dedup_key ?? row.former_dedup_key ?? undefined };

  async function remove({ sql }: MailboxTransaction): Promise<void> {
    const deletion = sql
      .deleteFrom("mailbox_messages")
      .where("seq", "=", row?.seq ?? 0)
      .where("id", "=", id);
    if (!(await deletion.where("status", "!=", "acked").executeTakeFirst()).numDeletedRows) throw missing;
  }

  // This drops the dead letter's old item, with which the new message's item would otherwise merge.
  if (outgoing.recipient === USER) await collectAnswers(mailbox, outgoing.sender);
  const stored =
    outgoing.recipient === USER
      ? await sendMessage(inOriginalProject(mailbox, row), { ...outgoing, in_reply_to: undefined }, remove)
      : await mailbox.database.write([], async (transaction) => {
          await remove(transaction);
          return storeMessage(mailbox, transaction, outgoing, "refuse");
        });
  const reason = stored.isDuplicate ? ("duplicate" as const) : undefined;
  return { retried: !stored.isDuplicate, reason, dlq_id, new_message_id: stored.id };
}

export function purgeDeadLetters(mailbox: Mailbox) {
  return mailbox.database.write([], async ({ sql, signal }) => {
    const dead = sql.deleteFrom("mailbox_messages").where("seq", "in", deadLettersOf(mailbox, sql).select("seq"));
    signal(scoped(mailbox));
    return { purged: true, removed: Number((await dead.executeTakeFirst()).numDeletedRows) };
  });
}

/**
 * Returns the `seq` of up to `most` dead letters that exceed the team's limit. The oldest are the ones that exceed it.
 */
export const excessDeadLetters = (mailbox: Mailbox, most: number) =>
  deadLettersOf(mailbox, mailbox.database.read)
    .select("seq")
    .orderBy("seq", "desc")
    .limit(most)
    .offset(MAILBOX_LIMITS.deadLetters)
    .execute();
