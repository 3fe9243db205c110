/** Puts a mailbox message or task that needs the person into their list, as an item. */
import type { Kysely, Selectable } from "kysely";
import type { Agent } from "../inbox/actor.ts";
import { InboxError, messageOf } from "../inbox/error.ts";
import type { Item } from "../inbox/item.ts";
import { LIMITS } from "../inbox/limits.ts";
import type { Location } from "../inbox/project.ts";
import { type ItemRequest, parseRequest } from "../inbox/rules/request.ts";
import { excerpt } from "../inbox/text.ts";
import type { Mailbox, MailboxTransaction } from "./context.ts";
import { messagesOf, statusOf } from "./message.ts";
import type { MailboxTables } from "./schema.ts";

/**
 * A question links a message or task that needs the person to the item that shows it. The database and the list share
 * no transaction, so the question is stored first and its item is created afterwards, which is safe to repeat. If a
 * process dies between the two, answers.ts creates the item.
 */
export type MailboxQuestion = Selectable<MailboxTables["mailbox_questions"]>;

export interface StoredRequest extends Location {
  request: ItemRequest;
}

/** Where a long detail is cut. It leaves room for the line that says how to see the rest. */
const DETAIL_LENGTH = LIMITS.text - 200;

export const storedRequestOf = ({ database }: Mailbox, question: MailboxQuestion): StoredRequest =>
  JSON.parse(database.cipher.open(question.ask));

/**
 * Returns the actor that creates and drops a question's item. It has no conversation, so it is not an asker: the
 * outcome is sent as a message, not as a delivery.
 */
export const senderActorOf = ({ place }: StoredRequest, { asker }: MailboxQuestion): Agent => ({
  role: "agent",
  host: asker,
  ...place,
});

export interface NewQuestion {
  asker: string;
  about: { message_id: string } | { task_id: string };
  title: string;
  detail: string;
  blocking: boolean;
}

/**
 * Stores a question. It refuses what an item would, such as a credential, while the transaction can still be rolled
 * back.
 */
export async function storeQuestion(
  mailbox: Mailbox,
  { sql }: MailboxTransaction,
  location: Location,
  newQuestion: NewQuestion,
) {
  const { asker, about, title, detail, blocking } = newQuestion;
  const rest = `…\n\nThe whole text: agent-inbox mailbox show ${Object.values(about)[0]}`;
  const request = parseRequest({
    title: excerpt(title, LIMITS.line) || `From ${excerpt(asker, 60)}`,
    detail: detail.length > LIMITS.text ? detail.slice(0, DETAIL_LENGTH) + rest : detail,
    kind: blocking ? "decision" : "info",
    blocking,
  });
  return sql
    .insertInto("mailbox_questions")
    .values({
      team: mailbox.team,
      id: crypto.randomUUID(),
      asker,
      ...about,
      ask: mailbox.database.cipher.seal(JSON.stringify({ ...location, request } satisfies StoredRequest)),
      list: mailbox.store.locationOf(location.project),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export const updateQuestion = ({ sql }: MailboxTransaction, { team, id }: MailboxQuestion) =>
  sql.updateTable("mailbox_questions").where("team", "=", team).where("id", "=", id);

export const deleteQuestion = ({ sql }: MailboxTransaction, { team, id }: MailboxQuestion) =>
  sql.deleteFrom("mailbox_questions").where("team", "=", team).where("id", "=", id).execute();

/** Whether nobody waits for the answer any more: the task has moved on, or the message is answered, cancelled or expired. */
export async function isObsolete(
  mailbox: Mailbox,
  sql: Kysely<MailboxTables>,
  question: MailboxQuestion,
): Promise<boolean> {
  const { is_moot, message_id, told_at } = question;
  if (is_moot || told_at !== null || message_id === null) return is_moot === 1;
  const asked = await messagesOf(mailbox, sql)
    .select(["status", "expires_at"])
    .where("id", "=", message_id)
    .executeTakeFirst();
  return !asked || ["cancelled", "expired"].includes(statusOf(asked, Date.now()));
}

export async function createItem(mailbox: Mailbox, question: MailboxQuestion): Promise<Item> {
  const ask = storedRequestOf(mailbox, question);
  const flag = { type: "flag", id: question.id, request: ask.request } as const;
  const [item] = (await mailbox.store.dispatch(ask.project, flag, senderActorOf(ask, question))).items as [Item];
  await mailbox.database.write([], (transaction) =>
    updateQuestion(transaction, question).set({ item_id: item.id, item_n: item.n }).execute(),
  );
  return item;
}

/** Creates the item for a task's question. If that fails, the error says that the task itself is saved. */
export async function createItemForTask(mailbox: Mailbox, question: MailboxQuestion): Promise<void> {
  try {
    await createItem(mailbox, question);
  } catch (cause) {
    const message = `Task ${question.task_id} is saved, and the user will be asked once their inbox takes items again: ${messageOf(cause)}`;
    throw new InboxError("unavailable", message, { cause });
  }
}
