import type { Kysely } from "kysely";
import { InboxError, messageOf as wordsOf } from "../inbox/error.ts";
import type { Location } from "../inbox/project.ts";
import { collectAnswers } from "./answers.ts";
import { type Change, type Mailbox, scoped } from "./context.ts";
import { MAILBOX_LIMITS, requireRate } from "./limits.ts";
import { bury, type MessageRow, messagesOf, move, requireMessage } from "./message.ts";
import { INBOX, USER } from "./names.ts";
import { findDuplicate, type Letter, type Posted, post } from "./post.ts";
import { actAs, isKnownAgent } from "./presence.ts";
import { forgetQuestion, type Question, raise, storeQuestion } from "./questions.ts";
import { fetchWhenReady } from "./receive.ts";
import type { Tables } from "./schema.ts";
import type { Input } from "./tools.ts";

/** Refuses a sender that is over its rate. It counts the stored messages, so that every process sees the same. */
export async function checkRate(mailbox: Mailbox, change: Change, sender: string): Promise<void> {
  const most = mailbox.sendsPerMinute;
  if (!most) return;
  await change.lock(`${scoped(mailbox, "agent", sender)} rate`);
  // Asked for more than the index holds, PostgreSQL would read and sort all that the sender ever sent.
  const sent = messagesOf(mailbox, change.sql).select("seq").where("sender", "=", sender).orderBy("seq", "desc");
  const oldest = await messagesOf(mailbox, change.sql)
    .select("created_at")
    .where("seq", "=", sent.limit(1).offset(most - 1))
    .executeTakeFirst();
  requireRate(sender, `${most} messages`, oldest?.created_at);
}

/** A person may be away for days, so what waits for them does not expire unless its sender says so. */
async function postToUser(mailbox: Mailbox, change: Change, location: Location, letter: Letter) {
  const ttl_seconds = letter.ttl_seconds ?? MAILBOX_LIMITS.ttlSeconds;
  const posted = await post(mailbox, change, { ...letter, ttl_seconds }, "refuse");
  if (posted.isDuplicate) return posted;
  await change.sql
    .updateTable("mailbox_messages")
    .set({ location: mailbox.database.cipher.seal(JSON.stringify(location)) })
    .where("team", "=", mailbox.team)
    .where("id", "=", posted.id)
    .execute();
  const question = await storeQuestion(mailbox, change, location, {
    asker: letter.sender,
    about: { message_id: posted.id },
    title: letter.subject,
    detail: [letter.body, ...(letter.attachments ?? []).map((each) => `Attached: ${each}`)].join("\n"),
    blocking: letter.priority === "high",
  });
  return { ...posted, question };
}

async function raiseOrBury(mailbox: Mailbox, question: Question, id: string): Promise<number> {
  try {
    return (await raise(mailbox, question)).n;
  } catch (cause) {
    await mailbox.database.write([], async (change) => {
      await forgetQuestion(change, question);
      await bury(mailbox, change, [(await requireMessage(mailbox, change.sql, id)).seq], "the user's inbox refused it");
    });
    const message = `The user's inbox did not take the message, so it is dead letter ${id}. ${wordsOf(cause)}`;
    throw new InboxError("unavailable", message, { cause });
  }
}

/** The person has replied to the message itself, so its item has nothing left to ask. */
async function markAnswered(mailbox: Mailbox, change: Change, { seq, id }: MessageRow): Promise<void> {
  await move(mailbox, change, [seq], { status: "acked" });
  const questions = change.sql.updateTable("mailbox_questions").where("team", "=", mailbox.team);
  await questions.where("message_id", "=", id).set({ is_moot: 1 }).execute();
}

/** Sends in the sender's name. `alongside` runs first, in the same transaction. */
export async function deliver(mailbox: Mailbox, letter: Letter, alongside?: (change: Change) => Promise<void>) {
  const { sender, recipient, in_reply_to } = letter;
  if (recipient === INBOX || (recipient === USER && sender === USER)) {
    throw new InboxError(
      "invalid",
      `${sender} cannot write to ${recipient}. Name an agent${sender === USER ? "" : ", or user"}.`,
    );
  }
  const location = recipient === USER ? await mailbox.locate() : undefined;
  const posted: Posted & { question?: Question } = await actAs(mailbox, sender, [], async (change) => {
    await alongside?.(change);
    const duplicate = await findDuplicate(mailbox, change, letter);
    if (duplicate) return duplicate;
    await checkRate(mailbox, change, sender);
    const answered = in_reply_to === undefined ? undefined : await requireMessage(mailbox, change.sql, in_reply_to);
    if (sender === USER && answered?.recipient === USER && answered.sender === recipient) {
      await markAnswered(mailbox, change, answered);
    }
    const threaded = answered ? { ...letter, thread_id: letter.thread_id ?? answered.thread_id } : letter;
    return location ? postToUser(mailbox, change, location, threaded) : post(mailbox, change, threaded, "refuse");
  });
  if (sender === USER && in_reply_to !== undefined) await collectAnswers(mailbox, recipient);
  return { ...posted, item: posted.question && (await raiseOrBury(mailbox, posted.question, posted.id)) };
}

/** A message may wait for an agent that has yet to start, but a mistyped name must not pass unnoticed. */
async function warningAbout(mailbox: Mailbox, sql: Kysely<Tables>, recipient: string): Promise<string | undefined> {
  if (recipient === USER || (await isKnownAgent(mailbox, sql, recipient))) return undefined;
  return `Nobody is named ${recipient}, so nobody has got this. Check the name with msg_list_agents.`;
}

export async function send(mailbox: Mailbox, letter: Input<"msg_send">) {
  const { recipient, priority, dedup_key } = letter;
  let warning: string | undefined;
  // Inside the send's transaction, the look-up costs far less than as a read of its own.
  const {
    id: message_id,
    thread_id,
    isDuplicate,
    item,
  } = await deliver(mailbox, letter, async ({ sql }) => {
    warning = await warningAbout(mailbox, sql, recipient);
  });
  const repeat = isDuplicate ? { reason: "duplicate", dedup_key } : undefined;
  return { sent: !isDuplicate, ...repeat, message_id, thread_id, recipient, priority, item, warning };
}

/** The reply is the recipient's next message to the sender in the new thread. It counts as fetched. */
export async function request(mailbox: Mailbox, { timeout_seconds, ...letter }: Input<"msg_request">) {
  const { sender, recipient } = letter;
  const { id: request_id, thread_id, item } = await deliver(mailbox, { ...letter, priority: "high" });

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
