import type { Kysely } from "kysely";
import { isoOf } from "../inbox/item.ts";
import { excerpt } from "../inbox/text.ts";
import { type Change, type Mailbox, requireVoice, scoped } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { fitting } from "./limits.ts";
import { inAnyBox, involving, messageOf, messagesOf, OUTSTANDING, statusAt } from "./message.ts";
import { isReserved, USER } from "./names.ts";
import { post } from "./post.ts";
import type { Tables } from "./schema.ts";
import { deliver } from "./send.ts";
import type { Input } from "./tools.ts";

const deadIn = (mailbox: Mailbox, sql: Kysely<Tables>) =>
  messagesOf(mailbox, sql)
    .where(inAnyBox(mailbox, [...OUTSTANDING, "expired"]))
    .where(statusAt(Date.now()), "=", "expired")
    .where(involving(mailbox.boundTo));

/** The latest first. An entry's id is its message's. */
export async function listDeadLetters(mailbox: Mailbox, { limit, offset }: Input<"dlq_list">) {
  const dead = deadIn(mailbox, mailbox.database.read);
  const rows = await dead.selectAll().orderBy("seq", "desc").limit(limit).offset(offset).execute();
  const { total } = await dead.select(({ fn }) => fn.countAll<number>().as("total")).executeTakeFirstOrThrow();
  const entries = fitting(
    rows.map((row) => {
      const { status, expires_at, ...message } = messageOf(mailbox, row);
      const moved_at = isoOf(Math.min(row.ended_at ?? Infinity, row.expires_at));
      return { ...message, reason: row.reason ?? "expired", original_message_id: row.id, moved_at };
    }),
  );
  return { count: entries.length, total, entries };
}

/** It goes again in its own thread, with a new id and a new lifetime. Of two retries at once, one succeeds. */
export async function retryDeadLetter(mailbox: Mailbox, { dlq_id }: Input<"dlq_retry">) {
  const problem = `There is no dead letter ${excerpt(dlq_id, 60)}.`;
  const missing = refusalWithHint("not-found", { hint: "deadLetter", problem });
  const row = await deadIn(mailbox, mailbox.database.read).selectAll().where("id", "=", dlq_id).executeTakeFirst();
  if (!row) throw missing;
  // The person's words may have been meant for their day only, so no agent can make them new.
  if (isReserved(row.sender)) requireVoice(mailbox, USER);
  const { id, status, created_at, expires_at, ...letter } = messageOf(mailbox, row);

  async function remove({ sql }: Change): Promise<void> {
    const doomed = sql
      .deleteFrom("mailbox_messages")
      .where("seq", "=", row?.seq ?? 0)
      .where("id", "=", id);
    if (!(await doomed.where("status", "!=", "acked").executeTakeFirst()).numDeletedRows) throw missing;
  }

  const posted =
    letter.recipient === USER
      ? await deliver(mailbox, { ...letter, in_reply_to: undefined }, remove)
      : await mailbox.database.write([], async (change) => {
          await remove(change);
          return post(mailbox, change, letter, "refuse");
        });
  return { retried: true, dlq_id, new_message_id: posted.id };
}

export function purgeDeadLetters(mailbox: Mailbox) {
  return mailbox.database.write([], async ({ sql, signal }) => {
    const dead = sql.deleteFrom("mailbox_messages").where("seq", "in", deadIn(mailbox, sql).select("seq"));
    signal(scoped(mailbox));
    return { purged: true, removed: Number((await dead.executeTakeFirst()).numDeletedRows) };
  });
}
