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
 * The database and the inbox share no transaction. So a question is first stored with its message or task, then raised
 * as an item, which is safe to do twice; answers.ts finishes whatever a dead process left between the two.
 */
export type Question = Selectable<MailboxTables["mailbox_questions"]>;

export interface StoredRequest extends Location {
  request: ItemRequest;
}

/** Leaves room for the line that says where the rest is. */
const DETAIL_LENGTH = LIMITS.text - 200;

export const storedRequestOf = ({ database }: Mailbox, question: Question): StoredRequest =>
  JSON.parse(database.cipher.open(question.ask));

/** It has no conversation: the outcome travels as a message, and the inbox owes nobody. */
export const senderActorOf = ({ place }: StoredRequest, { asker }: Question): Agent => ({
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

/** Refuses what the inbox would, such as a credential, while the transaction can still be undone. */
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

export const updateQuestion = ({ sql }: MailboxTransaction, { team, id }: Question) =>
  sql.updateTable("mailbox_questions").where("team", "=", team).where("id", "=", id);

export const deleteQuestion = ({ sql }: MailboxTransaction, { team, id }: Question) =>
  sql.deleteFrom("mailbox_questions").where("team", "=", team).where("id", "=", id).execute();

/** Whether nobody waits for the answer any more: the task has moved on, or the message is answered, cancelled or expired. */
export async function isObsolete(mailbox: Mailbox, sql: Kysely<MailboxTables>, question: Question): Promise<boolean> {
  const { is_moot, message_id, told_at } = question;
  if (is_moot || told_at !== null || message_id === null) return is_moot === 1;
  const asked = await messagesOf(mailbox, sql)
    .select(["status", "expires_at"])
    .where("id", "=", message_id)
    .executeTakeFirst();
  return !asked || ["cancelled", "expired"].includes(statusOf(asked, Date.now()));
}

export async function createItem(mailbox: Mailbox, question: Question): Promise<Item> {
  const ask = storedRequestOf(mailbox, question);
  const flag = { type: "flag", id: question.id, request: ask.request } as const;
  const [item] = (await mailbox.store.dispatch(ask.project, flag, senderActorOf(ask, question))).items as [Item];
  await mailbox.database.write([], (transaction) =>
    updateQuestion(transaction, question).set({ item_id: item.id, item_n: item.n }).execute(),
  );
  return item;
}

/** For a task, whose change stands even when the inbox takes no item now. */
export async function createItemForTask(mailbox: Mailbox, question: Question): Promise<void> {
  try {
    await createItem(mailbox, question);
  } catch (cause) {
    const message = `Task ${question.task_id} is saved, and the user will be asked once their inbox takes items again: ${messageOf(cause)}`;
    throw new InboxError("unavailable", message, { cause });
  }
}
