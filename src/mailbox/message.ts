import { type ExpressionBuilder, type Kysely, sql as raw, type Selectable } from "kysely";
import { isoOf } from "../inbox/item.ts";
import { excerpt } from "../inbox/text.ts";
import { type Mailbox, type MailboxTransaction, scoped } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import type { MailboxTables, MessagePriority, MessageStatus } from "./schema.ts";

/** Shared queries and status changes for the rows of `mailbox_messages`. */

export type MessageRow = Selectable<MailboxTables["mailbox_messages"]>;
export type MailboxMessage = ReturnType<typeof messageFromRow>;
type MessageExpression = ExpressionBuilder<MailboxTables, "mailbox_messages">;

/** The priorities, indexed by the `rank` column. */
export const PRIORITIES: MessagePriority[] = ["high", "normal", "low"];
export const OUTSTANDING: MessageStatus[] = ["pending", "delivered"];

/** Returns a message's status at `now`. It is `expired` from its expiry time on, even before the row is updated. */
export const statusOf = (
  { status, expires_at }: Pick<MessageRow, "status" | "expires_at">,
  now: number,
): MessageStatus => (OUTSTANDING.includes(status) && expires_at <= now ? "expired" : status);

/** `statusOf`, in SQL. */
export const statusAt = (now: number) =>
  raw<MessageStatus>`case when status in ('pending', 'delivered') and expires_at <= ${now} then 'expired' else status end`;

const priorityOf = ({ rank }: Pick<MessageRow, "rank">): MessagePriority => PRIORITIES[rank] ?? "normal";

export function messageFromRow({ database: { cipher } }: Mailbox, row: MessageRow) {
  return {
    id: row.id,
    sender: row.sender,
    recipient: row.recipient,
    subject: cipher.open(row.subject),
    body: cipher.open(row.body),
    priority: priorityOf(row),
    status: statusOf(row, Date.now()),
    thread_id: row.thread_id,
    created_at: isoOf(row.created_at),
    expires_at: isoOf(row.expires_at),
    require_ack: row.require_ack === 1 || undefined,
    in_reply_to: row.in_reply_to ?? undefined,
    attachments: row.attachments === null ? undefined : (JSON.parse(cipher.open(row.attachments)) as string[]),
  };
}

/** Starts a query of the team's messages. Every query starts here, so that none can see another team's. */
export const messagesOf = ({ team }: Mailbox, sql: Kysely<MailboxTables>) =>
  sql.selectFrom("mailbox_messages").where("mailbox_messages.team", "=", team);

/** A condition for the messages to or from `name`. With no name it matches every message. */
export const involving = (name: string | undefined) => (row: MessageExpression) =>
  name === undefined ? row.and([]) : row.or([row("sender", "=", name), row("recipient", "=", name)]);

/**
 * A condition for the messages with one of these statuses. It names every recipient, because the index starts with that
 * column.
 */
export const hasStatusIn =
  ({ team }: Mailbox, statuses: MessageStatus[]) =>
  (row: MessageExpression) =>
    row("recipient", "in", row.selectFrom("mailbox_boxes").select("name").where("mailbox_boxes.team", "=", team)).and(
      row("status", "in", statuses),
    );

export async function requireMessage(
  mailbox: Mailbox,
  sql: Kysely<MailboxTables>,
  id: string,
  party = mailbox.boundTo,
) {
  const row = await messagesOf(mailbox, sql)
    .selectAll()
    .where("id", "=", id)
    .where(involving(party))
    .executeTakeFirst();
  if (row) return row;
  const whose = party === undefined ? "" : ` to or from ${party}`;
  throw refusalWithHint("not-found", { hint: "message", problem: `There is no message ${excerpt(id, 60)}${whose}.` });
}

/** Wakes the watchers of the team's mailbox and of the recipient. */
export function signalMessage(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  { recipient }: Pick<MessageRow, "recipient">,
): void {
  transaction.signal(scoped(mailbox), scoped(mailbox, "agent", recipient));
}

/** Updates those of the messages that are still outstanding, and returns the `seq` of each that it updated. */
export async function changeStatus(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  seqs: number[],
  values: { status: Exclude<MessageStatus, "pending"> } & Partial<Omit<MessageRow, "seq">>,
): Promise<Set<number>> {
  if (seqs.length === 0) return new Set();
  const moved = await transaction.sql
    .updateTable("mailbox_messages")
    .set({ ended_at: values.status === "delivered" ? null : Date.now(), ...values })
    .where("seq", "in", seqs)
    .where("status", "in", OUTSTANDING)
    .returning(["seq", "recipient"])
    .execute();
  for (const row of moved) signalMessage(mailbox, transaction, row);
  return new Set(moved.map(({ seq }) => seq));
}

/** Makes messages dead letters. They never arrived, so their `dedup_key` is freed for another send. */
export async function markDead(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  seqs: number[],
  reason: string,
): Promise<void> {
  const dead = await changeStatus(mailbox, transaction, seqs, { status: "expired", reason });
  if (dead.size === 0) return;
  await transaction.sql
    .updateTable("mailbox_messages")
    .set(({ ref }) => ({ former_dedup_key: ref("dedup_key"), dedup_key: null }))
    .where("seq", "in", [...dead])
    .where("dedup_key", "is not", null)
    .execute();
}
