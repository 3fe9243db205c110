import type { Kysely } from "kysely";
import { type Mailbox, scoped } from "./context.ts";
import { type MessageRow, messagesOf, signalMessage } from "./message.ts";
import type { MailboxTables } from "./schema.ts";

/** Recovers messages that a fetch acked, when the fetch's result did not reach the agent. */

/** The agent's acked messages. The index holds the expiry time, so leaving out the expired ones keeps the scan short. */
const ackedFor = (mailbox: Mailbox, sql: Kysely<MailboxTables>, agent: string) =>
  messagesOf(mailbox, sql)
    .where("recipient", "=", agent)
    .where("status", "=", "acked")
    .where("expires_at", ">", Date.now());

/** Returns the messages that the agent's latest fetch acked, in the order of reading. */
export function lastFetchedRows(mailbox: Mailbox, agent: string): Promise<MessageRow[]> {
  const acked = ackedFor(mailbox, mailbox.database.read, agent);
  const latest = acked.select(({ fn }) => fn.max("delivered_at").as("at"));
  return acked.selectAll().where("delivered_at", "=", latest).orderBy("rank").orderBy("seq").execute();
}

/** Undoes the acks of the call with this `Mailbox.callKey`, so that the agent's next read gets its messages. */
export function undoFetch(mailbox: Mailbox, agent: string, callKey: string): Promise<void> {
  return mailbox.database.write([scoped(mailbox, "agent", agent)], async (transaction) => {
    const fetched = ackedFor(mailbox, transaction.sql, agent).select("seq").where("reader", "=", callKey);
    const { numUpdatedRows } = await transaction.sql
      .updateTable("mailbox_messages")
      .set({ status: "pending", reader: null, delivered_at: null, ended_at: null })
      .where("seq", "in", fetched)
      .executeTakeFirst();
    if (numUpdatedRows) signalMessage(mailbox, transaction, { recipient: agent });
  });
}
