import { type Insertable, type Kysely, sql as raw } from "kysely";
import { prepared } from "../database/prepared.ts";
import { InboxError } from "../inbox/error.ts";
import { SECOND } from "../inbox/limits.ts";
import type { Mailbox, MailboxTransaction } from "./context.ts";
import { MAILBOX_LIMITS } from "./limits.ts";
import { markDead, messagesOf, OUTSTANDING, PRIORITIES, requireMessage, signalMessage, statusOf } from "./message.ts";
import { newId } from "./names.ts";
import type { MailboxTables } from "./schema.ts";
import { foldedTextOf } from "./search-index.ts";
import type { MailboxInput } from "./tools.ts";

/** Inserts a message, and enforces `dedup_key` and the limit on a recipient's outstanding messages. */

type Essentials = "sender" | "recipient" | "subject" | "body";
export type OutgoingMessage = Pick<MailboxInput<"msg_send">, Essentials> &
  Partial<MailboxInput<"msg_send">> & { created_at?: number };

export interface StoredMessage {
  id: string;
  thread_id: string;
  /** Set if nothing was stored. The ids are then those of the earlier message with the same `dedup_key`. */
  isDuplicate?: boolean;
  isDeadLetter?: boolean;
}

const COLUMNS = [
  ...["team", "id", "thread_id", "sender", "recipient", "subject", "body", "attachments", "rank"],
  ...["require_ack", "in_reply_to", "dedup_key", "created_at", "expires_at", "folded_text"],
] as (keyof NewRow)[];

type NewRow = Omit<Insertable<MailboxTables["mailbox_messages"]>, "status" | "is_indexed">;

const insertMessage = prepared((sql: Kysely<MailboxTables>, row: NewRow) =>
  sql
    .insertInto("mailbox_messages")
    .values({
      ...(Object.fromEntries(COLUMNS.map((column) => [column, row[column]])) as NewRow),
      status: raw`'pending'`,
      is_indexed: raw`0`,
    })
    .onConflict((conflict) => conflict.doNothing()),
);

/** Adds one to the recipient's `load`, unless that is at the limit. On PostgreSQL it locks the row either way. */
const incrementLoad = prepared((sql: Kysely<MailboxTables>, { team, recipient }: NewRow) =>
  sql
    .insertInto("mailbox_boxes")
    .values({ team, name: recipient, load: raw`1` })
    .onConflict((conflict) =>
      conflict
        .columns(["team", "name"])
        .doUpdateSet({ load: raw`mailbox_boxes.load + 1` })
        .where("mailbox_boxes.load", "<", raw.lit(MAILBOX_LIMITS.outstanding)),
    ),
);

/**
 * Whether the recipient has room for the message that was just stored. At the limit it recounts, as `load` only ever
 * overestimates.
 */
async function hasRoom(mailbox: Mailbox, { sql }: MailboxTransaction, row: NewRow): Promise<boolean> {
  if ((await incrementLoad(sql, row)).numAffectedRows) return true;
  const { load } = await messagesOf(mailbox, sql)
    .select(({ fn }) => fn.countAll<number>().as("load"))
    .where("recipient", "=", row.recipient)
    .where("status", "in", OUTSTANDING)
    .where("expires_at", ">", Date.now())
    .executeTakeFirstOrThrow();
  await sql
    .updateTable("mailbox_boxes")
    .set({ load })
    .where("team", "=", row.team)
    .where("name", "=", row.recipient)
    .execute();
  return load <= MAILBOX_LIMITS.outstanding;
}

/**
 * Finds the sender's earlier message with this `dedup_key`. An expired one becomes a dead letter instead, which frees
 * the key.
 */
export async function findDuplicate(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  { sender, dedup_key }: Pick<OutgoingMessage, "sender" | "dedup_key">,
): Promise<StoredMessage | undefined> {
  if (dedup_key === undefined) return undefined;
  const first = await messagesOf(mailbox, transaction.sql)
    .select(["seq", "id", "thread_id", "status", "expires_at"])
    .where("dedup_key", "=", dedup_key)
    .where("sender", "=", sender)
    .executeTakeFirst();
  if (!first) return undefined;
  if (statusOf(first, Date.now()) !== "expired") return { id: first.id, thread_id: first.thread_id, isDuplicate: true };
  await markDead(mailbox, transaction, [first.seq], "expired");
  return undefined;
}

/**
 * Stores one message. The caller must have checked that its sender may send it. `whenFull` says what happens if the
 * recipient has no room.
 */
export async function storeMessage(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  outgoing: OutgoingMessage,
  whenFull: "refuse" | "dead-letter",
): Promise<StoredMessage> {
  const { cipher } = mailbox.database;
  const { sender, recipient, dedup_key = null, created_at = Date.now() } = outgoing;
  const row = {
    team: mailbox.team,
    id: newId("msg", created_at),
    thread_id: outgoing.thread_id ?? newId("thr", created_at),
    sender,
    recipient,
    subject: cipher.seal(outgoing.subject),
    body: cipher.seal(outgoing.body),
    attachments: outgoing.attachments?.length ? cipher.seal(JSON.stringify(outgoing.attachments)) : null,
    rank: PRIORITIES.indexOf(outgoing.priority ?? "normal"),
    require_ack: Number(outgoing.require_ack ?? false),
    in_reply_to: outgoing.in_reply_to ?? null,
    dedup_key,
    folded_text: foldedTextOf(cipher, outgoing.subject, outgoing.body),
    created_at,
    expires_at: created_at + Math.round((outgoing.ttl_seconds ?? mailbox.ttlSeconds) * SECOND),
  };

  if (!(await insertMessage(transaction.sql, row)).numAffectedRows) {
    return (
      (await findDuplicate(mailbox, transaction, outgoing)) ?? storeMessage(mailbox, transaction, outgoing, whenFull)
    );
  }
  const isDeadLetter = !(await hasRoom(mailbox, transaction, row));
  if (isDeadLetter && whenFull === "refuse") {
    throw new InboxError(
      "limit",
      `${recipient} has ${MAILBOX_LIMITS.outstanding} messages outstanding, the most a mailbox holds. Send again once it has read some.`,
    );
  }
  signalMessage(mailbox, transaction, row);
  if (isDeadLetter)
    await markDead(
      mailbox,
      transaction,
      [(await requireMessage(mailbox, transaction.sql, row.id, sender)).seq],
      "mailbox full",
    );
  return { id: row.id, thread_id: row.thread_id, isDeadLetter };
}
