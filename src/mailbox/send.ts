import { InboxError, messageOf as wordsOf } from "../inbox/error.ts";
import { DAY } from "../inbox/limits.ts";
import type { Location } from "../inbox/project.ts";
import { agentNames } from "./agents.ts";
import { collectAnswers, waitWithAnswers } from "./answers.ts";
import { type Change, type Mailbox, scoped } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { MAILBOX_LIMITS, requireRate } from "./limits.ts";
import { bury, type MessageRow, messagesOf, move, requireMessage } from "./message.ts";
import { INBOX, newId, USER } from "./names.ts";
import { type Letter, type Posted, post } from "./post.ts";
import { actAs } from "./presence.ts";
import { forgetQuestion, type Question, raise, storeQuestion } from "./questions.ts";
import { hand } from "./receive.ts";
import type { Input } from "./tools.ts";

/** Counted from the messages themselves, so that every process sees the same. A broadcast counts each recipient. */
async function checkRate(mailbox: Mailbox, change: Change, sender: string, most: number): Promise<void> {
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

/** Sends in the sender's name. `alongside` is stored in the same transaction. */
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
    if (mailbox.sendsPerMinute) await checkRate(mailbox, change, sender, mailbox.sendsPerMinute);
    await alongside?.(change);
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

export async function send(mailbox: Mailbox, letter: Input<"msg_send">) {
  const { id: message_id, thread_id, isDuplicate, item } = await deliver(mailbox, letter);
  const { recipient, priority, dedup_key } = letter;
  if (isDuplicate) return { sent: false, reason: "duplicate", dedup_key, message_id, thread_id };
  return { sent: true, message_id, thread_id, recipient, priority, item };
}

/** Every other agent. When those are too many, the ones that have been away for a day are counted and left out. */
async function audienceOf(mailbox: Mailbox, change: Change, sender: string) {
  const others = async (since?: number) => (await agentNames(mailbox, change, since)).filter((name) => name !== sender);
  const most = MAILBOX_LIMITS.recipients;
  const all = await others();
  const recipients = all.length > most ? await others(Date.now() - DAY) : all;
  if (recipients.length <= most) return { recipients, left_out: all.length - recipients.length || undefined };
  const problem = `A broadcast reaches ${most} agents at most, and there are ${recipients.length}.`;
  throw refusalWithHint("limit", { hint: "tooManyRecipients", problem });
}

/** One full mailbox does not keep the message from the others: its copy goes to the dead letters. */
export function broadcast(mailbox: Mailbox, letter: Input<"msg_broadcast">) {
  return actAs(mailbox, letter.sender, [], async (change) => {
    if (mailbox.sendsPerMinute) await checkRate(mailbox, change, letter.sender, mailbox.sendsPerMinute);
    const { recipients, left_out } = await audienceOf(mailbox, change, letter.sender);
    const thread_id = newId("thr", Date.now());
    const message_ids: string[] = [];
    const full: string[] = [];
    for (const recipient of recipients) {
      const { id, isBuried } = await post(mailbox, change, { ...letter, recipient, thread_id }, "bury");
      isBuried ? full.push(recipient) : message_ids.push(id);
    }
    const dead_lettered = full.length > 0 ? full : undefined;
    return { broadcast: true, recipients: message_ids.length, message_ids, thread_id, dead_lettered, left_out };
  });
}

/** The reply is the recipient's next message to the sender in the new thread. It counts as fetched. */
export async function request(mailbox: Mailbox, { timeout_seconds, ...letter }: Input<"msg_request">) {
  const { sender, recipient } = letter;
  const { id: request_id, thread_id, item } = await deliver(mailbox, { ...letter, priority: "high" });
  const topic = scoped(mailbox, "agent", sender);

  const reply = await waitWithAnswers(mailbox, { topic, asker: sender, seconds: timeout_seconds }, () =>
    actAs(mailbox, sender, [topic], async (change) => {
      const thread = await messagesOf(mailbox, change.sql).selectAll().where("thread_id", "=", thread_id).execute();
      const [row] = thread
        .filter((each) => each.recipient === sender && each.id !== request_id && each.status !== "cancelled")
        .filter((each) => each.sender === recipient || each.sender === INBOX)
        .sort((a, b) => a.seq - b.seq);
      return row && (await hand(mailbox, change, [row], { evenIfTaken: true }))[0];
    }),
  );
  if (reply) return { success: true, request_id, thread_id, reply };
  const error = `Timeout: no reply in ${timeout_seconds} s. Silence is not consent. The request stands, so do not repeat it: wait for the reply with msg_read_inbox.`;
  return { success: false, request_id, thread_id, item, timeout_seconds, error };
}
