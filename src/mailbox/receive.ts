import type { Kysely } from "kysely";
import { InboxError } from "../inbox/error.ts";
import { collectAnswers, waitWithAnswers } from "./answers.ts";
import { type Mailbox, type MailboxTransaction, requireMayRead, scoped } from "./context.ts";
import { withinResultSize } from "./limits.ts";
import { isLive } from "./liveness.ts";
import { lastFetchedRows } from "./lost-fetches.ts";
import {
  changeStatus,
  type MailboxMessage,
  type MessageRow,
  messageFromRow,
  messagesOf,
  requireMessage,
  statusOf,
} from "./message.ts";
import { USER } from "./names.ts";
import { actAs } from "./presence.ts";
import type { MailboxTables, MessageStatus } from "./schema.ts";
import type { MailboxInput } from "./tools.ts";

/** The tools that fetch, ack and cancel messages. */

/** Selects an agent's unexpired messages with one status, in the order of reading, which is also the index's. */
const queueOf = (mailbox: Mailbox, sql: Kysely<MailboxTables>, agent: string, status: MessageStatus) =>
  messagesOf(mailbox, sql)
    .where("recipient", "=", agent)
    .where("status", "=", status)
    .where("expires_at", ">", Date.now())
    .orderBy("rank")
    .orderBy("seq");

/**
 * Whether this connection may fetch a message that awaits an ack. Its reader always may; another may once that reader
 * has gone or is overdue.
 */
const isAvailableTo = ({ connection }: Mailbox, row: Pick<MessageRow, "reader" | "reader_process" | "delivered_at">) =>
  row.reader === null ||
  row.reader === connection?.id ||
  !isLive(row.reader_process, row.delivered_at ?? 0, Date.now());

async function nextRows(
  mailbox: Mailbox,
  sql: Kysely<MailboxTables>,
  { agent, limit, peek }: MailboxInput<"msg_read_inbox">,
) {
  const rows = await queueOf(mailbox, sql, agent, "pending").selectAll().limit(limit).execute();
  const delivered = queueOf(mailbox, sql, agent, "delivered");
  const unacked = await delivered.select(["seq", "reader", "reader_process", "delivered_at"]).execute();
  const seqs = unacked.flatMap((row) => (peek || isAvailableTo(mailbox, row) ? row.seq : [])).slice(0, limit);
  if (seqs.length === 0) return rows;
  rows.push(...(await sql.selectFrom("mailbox_messages").selectAll().where("seq", "in", seqs).execute()));
  return rows.sort((a, b) => a.rank - b.rank || a.seq - b.seq).slice(0, limit);
}

/** A message as its reader gets it. */
export type FetchedMessage = MailboxMessage & {
  /** It is marked `require_ack` only because its result may not have arrived. */
  unconfirmed?: true;
};

interface FetchOptions {
  agent: string;
  seconds: number;
  /** Also returns what another call has fetched already. */
  evenIfTaken?: boolean;
}

/** Gives messages to their reader. Each is acked now, unless it needs an ack or may not reach the reader. */
async function markFetched(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  rows: MessageRow[],
  willArrive: boolean,
  evenIfTaken = false,
) {
  const messages = withinResultSize(rows.map((row) => messageFromRow(mailbox, row)));
  const seqsWith = (require_ack: number) =>
    rows.slice(0, messages.length).flatMap((row) => (row.require_ack === require_ack ? row.seq : []));
  const delivered_at = Date.now();
  const { id: reader = null, process: reader_process = null } = mailbox.connection ?? {};
  const values = willArrive ? { status: "acked" as const, reader: mailbox.callKey } : { status: "delivered" as const };
  const plain = await changeStatus(mailbox, transaction, seqsWith(0), { ...values, delivered_at });
  const awaitingAck = await changeStatus(mailbox, transaction, seqsWith(1), {
    status: "delivered",
    delivered_at,
    reader,
    reader_process,
  });
  mailbox.signal?.throwIfAborted();
  return messages.flatMap((message, index): FetchedMessage | [] => {
    const { seq } = rows[index] as MessageRow;
    if (awaitingAck.has(seq)) return { ...message, status: "delivered" };
    if (!plain.has(seq)) return evenIfTaken ? message : [];
    if (willArrive) return { ...message, status: "acked" };
    return { ...message, status: "delivered", require_ack: true, unconfirmed: true };
  });
}

/** Waits up to `seconds` for `find` to return messages, and gives them to the agent. */
export async function fetchWhenReady(
  mailbox: Mailbox,
  { agent, seconds, evenIfTaken }: FetchOptions,
  find: (sql: Kysely<MailboxTables>) => Promise<MessageRow[]>,
): Promise<FetchedMessage[]> {
  const { isCallerListening, database } = mailbox;
  const topic = scoped(mailbox, "agent", agent);
  let checks = 0;
  const found = await waitWithAnswers(mailbox, { topic, asker: agent, seconds }, async () => {
    const hasWaited = checks++ > 0;
    // Asking whether the caller still listens costs a round trip, so first check that there is something to fetch.
    const isEmpty = isCallerListening && hasWaited && (await find(database.read)).length === 0;
    const willArrive = !isEmpty && ((await isCallerListening?.(hasWaited)) ?? true);
    // Even with nothing to fetch, this ends the wait of a connection that has lost its name.
    const messages = await actAs(mailbox, agent, [topic], async (transaction) =>
      isEmpty ? [] : markFetched(mailbox, transaction, await find(transaction.sql), willArrive, evenIfTaken),
    );
    return messages.length > 0 ? messages : undefined;
  });
  return found ?? [];
}

/** Waits for the messages that a fetch would return, and changes nothing. */
async function peek(mailbox: Mailbox, input: MailboxInput<"msg_read_inbox">): Promise<FetchedMessage[]> {
  const waiting = { topic: scoped(mailbox, "agent", input.agent), asker: input.agent, seconds: input.wait_seconds };
  const rows = await waitWithAnswers(mailbox, waiting, async () => {
    const next = await nextRows(mailbox, mailbox.database.read, input);
    return next.length > 0 ? next : undefined;
  });
  return withinResultSize((rows ?? []).map((row) => messageFromRow(mailbox, row)));
}

export async function readInbox(mailbox: Mailbox, input: MailboxInput<"msg_read_inbox">) {
  const { agent, wait_seconds: seconds } = input;
  requireMayRead(mailbox, agent);
  if (input.again) {
    const messages: FetchedMessage[] = withinResultSize(
      (await lastFetchedRows(mailbox, agent)).map((row) => messageFromRow(mailbox, row)),
    );
    return { agent, count: messages.length, messages };
  }
  const messages = await (input.peek
    ? peek(mailbox, input)
    : fetchWhenReady(mailbox, { agent, seconds }, (sql) => nextRows(mailbox, sql, input)));
  return { agent, count: messages.length, messages };
}

/** Acks messages, all or none. Acking twice is harmless, and `already_acked` then names the message. */
export function ack(mailbox: Mailbox, { agent, message_ids }: MailboxInput<"msg_ack">) {
  return actAs(mailbox, agent, [scoped(mailbox, "agent", agent)], async (transaction) => {
    const ids = new Map<number, string>();
    for (const id of message_ids) {
      const { seq, recipient, status } = await requireMessage(mailbox, transaction.sql, id, agent);
      if (recipient !== agent) throw new InboxError("forbidden", `Only ${recipient} can ack ${id}. Leave it out.`);
      if (status === "cancelled")
        throw new InboxError("conflict", `Its sender cancelled ${id}. Do not act on it, and leave it out.`);
      if (status === "expired")
        throw new InboxError("conflict", `${id} has expired and is a dead letter. Leave it out.`);
      ids.set(seq, id);
    }
    const moved = await changeStatus(mailbox, transaction, [...ids.keys()], { status: "acked" });
    const earlier = [...ids].flatMap(([seq, id]) => (moved.has(seq) ? [] : id));
    return {
      acked: true,
      agent,
      count: ids.size,
      message_ids,
      already_acked: earlier.length > 0 ? earlier : undefined,
    };
  });
}

export async function cancel(mailbox: Mailbox, { sender, message_id }: MailboxInput<"msg_cancel">) {
  const recipient = await actAs(mailbox, sender, [], async (transaction) => {
    const row = await requireMessage(mailbox, transaction.sql, message_id, sender);
    if (row.sender !== sender)
      throw new InboxError("forbidden", `Only ${row.sender} can cancel ${message_id}. Ask it to.`);
    if (row.status === "cancelled") return row.recipient;
    if ((await changeStatus(mailbox, transaction, [row.seq], { status: "cancelled" })).size > 0) return row.recipient;
    const ending = statusOf(row, Date.now()) === "expired" ? "has expired" : "is already acked";
    throw new InboxError("conflict", `${message_id} ${ending}, so it cannot be cancelled. Send a correction.`);
  });
  if (recipient === USER) await collectAnswers(mailbox, sender);
  return { cancelled: true, message_id, status: "cancelled" };
}
