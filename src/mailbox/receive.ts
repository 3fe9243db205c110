import type { Kysely } from "kysely";
import { InboxError } from "../inbox/error.ts";
import { collectAnswers, waitWithAnswers } from "./answers.ts";
import { type Change, type Mailbox, requireSight, scoped } from "./context.ts";
import { fitting } from "./limits.ts";
import { isLive } from "./liveness.ts";
import { type Message, type MessageRow, messageOf, messagesOf, move, requireMessage, statusOf } from "./message.ts";
import { USER } from "./names.ts";
import { actAs } from "./presence.ts";
import type { MessageStatus, Tables } from "./schema.ts";
import type { Input } from "./tools.ts";

/** In the order of reading, which is the index's. */
const queueOf = (mailbox: Mailbox, sql: Kysely<Tables>, agent: string, status: MessageStatus) =>
  messagesOf(mailbox, sql)
    .where("recipient", "=", agent)
    .where("status", "=", status)
    .where("expires_at", ">", Date.now())
    .orderBy("rank")
    .orderBy("seq");

/** A message that awaits its ack comes back to its reader, and to another only once that one has gone or is overdue. */
const isFree = ({ connection }: Mailbox, row: Pick<MessageRow, "reader" | "reader_process" | "delivered_at">) =>
  row.reader === null ||
  row.reader === connection?.id ||
  !isLive(row.reader_process, row.delivered_at ?? 0, Date.now());

async function nextRows(mailbox: Mailbox, sql: Kysely<Tables>, { agent, limit, peek }: Input<"msg_read_inbox">) {
  const rows = await queueOf(mailbox, sql, agent, "pending").selectAll().limit(limit).execute();
  const delivered = queueOf(mailbox, sql, agent, "delivered");
  const unacked = await delivered.select(["seq", "reader", "reader_process", "delivered_at"]).execute();
  const seqs = unacked.flatMap((row) => (peek || isFree(mailbox, row) ? row.seq : [])).slice(0, limit);
  if (seqs.length === 0) return rows;
  rows.push(...(await sql.selectFrom("mailbox_messages").selectAll().where("seq", "in", seqs).execute()));
  return rows.sort((a, b) => a.rank - b.rank || a.seq - b.seq).slice(0, limit);
}

/** Gives messages to their reader: each is acked now, or awaits its ack. */
export async function hand(mailbox: Mailbox, change: Change, rows: MessageRow[], { evenIfTaken = false } = {}) {
  const messages = fitting(rows.map((row) => messageOf(mailbox, row)));
  const seqsWith = (require_ack: number) =>
    rows.slice(0, messages.length).flatMap((row) => (row.require_ack === require_ack ? row.seq : []));
  const delivered_at = Date.now();
  const { id: reader = null, process: reader_process = null } = mailbox.connection ?? {};
  const acked = await move(mailbox, change, seqsWith(0), { status: "acked", delivered_at });
  const held = await move(mailbox, change, seqsWith(1), { status: "delivered", delivered_at, reader, reader_process });
  mailbox.signal?.throwIfAborted();
  return messages.flatMap((message, index): Message | [] => {
    const { seq } = rows[index] as MessageRow;
    if (acked.has(seq)) return { ...message, status: "acked" };
    if (held.has(seq)) return { ...message, status: "delivered" };
    return evenIfTaken ? message : [];
  });
}

/** What a fetch would give. It changes nothing. */
async function peek(mailbox: Mailbox, agent: string, limit: number): Promise<Message[]> {
  requireSight(mailbox, agent);
  const rows = await nextRows(mailbox, mailbox.database.read, { agent, limit, peek: true, wait_seconds: 0 });
  return fitting(rows.map((row) => messageOf(mailbox, row)));
}

export async function readInbox(mailbox: Mailbox, input: Input<"msg_read_inbox">) {
  const { agent, limit } = input;
  const topic = scoped(mailbox, "agent", agent);
  const fetch = () =>
    actAs(mailbox, agent, [topic], async (change) => hand(mailbox, change, await nextRows(mailbox, change.sql, input)));
  requireSight(mailbox, agent);
  const found = await waitWithAnswers(mailbox, { topic, asker: agent, seconds: input.wait_seconds }, async () => {
    const messages = await (input.peek ? peek(mailbox, agent, limit) : fetch());
    return messages.length > 0 ? messages : undefined;
  });
  return { agent, count: found?.length ?? 0, messages: found ?? [] };
}

/** Acking twice is harmless. One id that cannot be acked changes nothing. */
export function ack(mailbox: Mailbox, { agent, message_ids }: Input<"msg_ack">) {
  return actAs(mailbox, agent, [scoped(mailbox, "agent", agent)], async (change) => {
    const seqs: number[] = [];
    for (const id of message_ids) {
      const { seq, recipient, status } = await requireMessage(mailbox, change.sql, id, agent);
      if (recipient !== agent) throw new InboxError("forbidden", `Only ${recipient} can ack ${id}. Leave it out.`);
      if (status === "cancelled")
        throw new InboxError("conflict", `Its sender cancelled ${id}. Do not act on it, and leave it out.`);
      if (status === "expired")
        throw new InboxError("conflict", `${id} has expired and is a dead letter. Leave it out.`);
      seqs.push(seq);
    }
    await move(mailbox, change, seqs, { status: "acked" });
    return { acked: true, agent, count: new Set(seqs).size, message_ids };
  });
}

export async function cancel(mailbox: Mailbox, { sender, message_id }: Input<"msg_cancel">) {
  const recipient = await actAs(mailbox, sender, [], async (change) => {
    const row = await requireMessage(mailbox, change.sql, message_id, sender);
    if (row.sender !== sender)
      throw new InboxError("forbidden", `Only ${row.sender} can cancel ${message_id}. Ask it to.`);
    if (row.status === "cancelled") return row.recipient;
    if ((await move(mailbox, change, [row.seq], { status: "cancelled" })).size > 0) return row.recipient;
    const ending = statusOf(row, Date.now()) === "expired" ? "has expired" : "is already acked";
    throw new InboxError("conflict", `${message_id} ${ending}, so it cannot be cancelled. Send a correction.`);
  });
  if (recipient === USER) await collectAnswers(mailbox, sender);
  return { cancelled: true, message_id, status: "cancelled" };
}
