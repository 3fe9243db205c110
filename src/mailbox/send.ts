import type { Kysely } from "kysely";
import { InboxError, messageOf } from "../inbox/error.ts";
import type { Location } from "../inbox/project.ts";
import { collectAnswers } from "./answers.ts";
import { type Mailbox, type MailboxTransaction, scoped } from "./context.ts";
import { MAILBOX_LIMITS, requireRate } from "./limits.ts";
import { changeStatus, type MessageRow, markDead, messagesOf, requireMessage } from "./message.ts";
import { INBOX, USER } from "./names.ts";
import { actAs, isKnownAgent } from "./presence.ts";
import { createItem, deleteQuestion, type MailboxQuestion, storeQuestion } from "./questions.ts";
import { fetchWhenReady } from "./receive.ts";
import type { MailboxTables } from "./schema.ts";
import { findDuplicate, type OutgoingMessage, type StoredMessage, storeMessage } from "./store-message.ts";
import type { MailboxInput } from "./tools.ts";

/** The `msg_send` and `msg_request` tools. */

/** Refuses a sender that is over its rate. It counts the stored messages, so that every process sees the same. */
export async function checkRate(mailbox: Mailbox, transaction: MailboxTransaction, sender: string): Promise<void> {
  const most = mailbox.sendsPerMinute;
  if (!most) return;
  await transaction.lock(`${scoped(mailbox, "agent", sender)} rate`);
  // Asked for more than the index holds, PostgreSQL would read and sort all that the sender ever sent.
  const sent = messagesOf(mailbox, transaction.sql).select("seq").where("sender", "=", sender).orderBy("seq", "desc");
  const oldest = await messagesOf(mailbox, transaction.sql)
    .select("created_at")
    .where("seq", "=", sent.limit(1).offset(most - 1))
    .executeTakeFirst();
  requireRate(sender, `${most} messages`, oldest?.created_at);
}

/**
 * Stores a message to the person, with its question. The person may be away for days, so by default it gets the longest
 * lifetime.
 */
async function storeMessageToUser(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  location: Location,
  outgoing: OutgoingMessage,
) {
  const ttl_seconds = outgoing.ttl_seconds ?? MAILBOX_LIMITS.ttlSeconds;
  const stored = await storeMessage(mailbox, transaction, { ...outgoing, ttl_seconds }, "refuse");
  if (stored.isDuplicate) return stored;
  await transaction.sql
    .updateTable("mailbox_messages")
    .set({ location: mailbox.database.cipher.seal(JSON.stringify(location)) })
    .where("team", "=", mailbox.team)
    .where("id", "=", stored.id)
    .execute();
  const question = await storeQuestion(mailbox, transaction, location, {
    asker: outgoing.sender,
    about: { message_id: stored.id },
    title: outgoing.subject,
    detail: [outgoing.body, ...(outgoing.attachments ?? []).map((each) => `Attached: ${each}`)].join("\n"),
    blocking: outgoing.priority === "high",
  });
  return { ...stored, question };
}

async function createItemOrDeadLetter(mailbox: Mailbox, question: MailboxQuestion, id: string): Promise<number> {
  try {
    return (await createItem(mailbox, question)).n;
  } catch (cause) {
    await mailbox.database.write([], async (transaction) => {
      await deleteQuestion(transaction, question);
      await markDead(
        mailbox,
        transaction,
        [(await requireMessage(mailbox, transaction.sql, id)).seq],
        "the user's inbox refused it",
      );
    });
    const message = `The user's inbox did not take the message, so it is dead letter ${id}. ${messageOf(cause)}`;
    throw new InboxError("unavailable", message, { cause });
  }
}

/** Acks a message that the person has replied to directly, and marks its question as obsolete. */
async function markAnswered(mailbox: Mailbox, transaction: MailboxTransaction, { seq, id }: MessageRow): Promise<void> {
  await changeStatus(mailbox, transaction, [seq], { status: "acked" });
  const questions = transaction.sql.updateTable("mailbox_questions").where("team", "=", mailbox.team);
  await questions.where("message_id", "=", id).set({ is_moot: 1 }).execute();
}

/** Sends a message as its sender. `beforeStoring` runs first, in the same transaction. */
export async function sendMessage(
  mailbox: Mailbox,
  outgoing: OutgoingMessage,
  beforeStoring?: (transaction: MailboxTransaction) => Promise<void>,
) {
  const { sender, recipient, in_reply_to } = outgoing;
  if (recipient === INBOX || (recipient === USER && sender === USER)) {
    throw new InboxError(
      "invalid",
      `${sender} cannot write to ${recipient}. Name an agent${sender === USER ? "" : ", or user"}.`,
    );
  }
  const location = recipient === USER ? await mailbox.locate() : undefined;
  const stored: StoredMessage & { question?: MailboxQuestion } = await actAs(
    mailbox,
    sender,
    [],
    async (transaction) => {
      await beforeStoring?.(transaction);
      const duplicate = await findDuplicate(mailbox, transaction, outgoing);
      if (duplicate) return duplicate;
      await checkRate(mailbox, transaction, sender);
      const answered =
        in_reply_to === undefined ? undefined : await requireMessage(mailbox, transaction.sql, in_reply_to);
      if (sender === USER && answered?.recipient === USER && answered.sender === recipient) {
        await markAnswered(mailbox, transaction, answered);
      }
      const threaded = answered ? { ...outgoing, thread_id: outgoing.thread_id ?? answered.thread_id } : outgoing;
      return location
        ? storeMessageToUser(mailbox, transaction, location, threaded)
        : storeMessage(mailbox, transaction, threaded, "refuse");
    },
  );
  if (sender === USER && in_reply_to !== undefined) await collectAnswers(mailbox, recipient);
  return { ...stored, item: stored.question && (await createItemOrDeadLetter(mailbox, stored.question, stored.id)) };
}

/** Returns a warning if no agent has this name. The message is still stored, for an agent that has yet to start. */
async function warningAbout(
  mailbox: Mailbox,
  sql: Kysely<MailboxTables>,
  recipient: string,
): Promise<string | undefined> {
  if (recipient === USER || (await isKnownAgent(mailbox, sql, recipient))) return undefined;
  return `Nobody is named ${recipient}, so nobody has got this. Check the name with msg_list_agents.`;
}

export async function send(mailbox: Mailbox, outgoing: MailboxInput<"msg_send">) {
  const { recipient, priority, dedup_key } = outgoing;
  let warning: string | undefined;
  // Inside the send's transaction, the look-up costs far less than as a read of its own.
  const {
    id: message_id,
    thread_id,
    isDuplicate,
    item,
  } = await sendMessage(mailbox, outgoing, async ({ sql }) => {
    warning = await warningAbout(mailbox, sql, recipient);
  });
  const repeat = isDuplicate ? { reason: "duplicate", dedup_key } : undefined;
  return { sent: !isDuplicate, ...repeat, message_id, thread_id, recipient, priority, item, warning };
}

/**
 * Sends a message and waits for the reply, which is the recipient's next message to the sender in the new thread. The
 * reply counts as fetched.
 */
export async function request(mailbox: Mailbox, { timeout_seconds, ...outgoing }: MailboxInput<"msg_request">) {
  const { sender, recipient } = outgoing;
  const { id: request_id, thread_id, item } = await sendMessage(mailbox, { ...outgoing, priority: "high" });

  const [reply] = await fetchWhenReady(
    mailbox,
    { agent: sender, seconds: timeout_seconds, evenIfTaken: true },
    async (sql) => {
      const thread = await messagesOf(mailbox, sql).selectAll().where("thread_id", "=", thread_id).execute();
      return thread
        .filter((each) => each.recipient === sender && each.id !== request_id && each.status !== "cancelled")
        .filter((each) => each.sender === recipient || each.sender === INBOX)
        .sort((a, b) => a.seq - b.seq)
        .slice(0, 1);
    },
  );
  if (reply) return { success: true, request_id, thread_id, reply };
  const error = `Timeout: no reply in ${timeout_seconds} s. Silence is not consent. The request stands, so do not repeat it: wait for the reply with msg_read_inbox.`;
  const warning = await warningAbout(mailbox, mailbox.database.read, recipient);
  return { success: false, request_id, thread_id, item, timeout_seconds, error, warning };
}
