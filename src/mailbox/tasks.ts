import { InboxError } from "../inbox/error.ts";
import { SECOND } from "../inbox/limits.ts";
import { requireAgent } from "./agents.ts";
import { collectAnswers, waitWithAnswers } from "./answers.ts";
import { type Mailbox, type MailboxTransaction, scoped } from "./context.ts";
import { KEPT_MS, MAILBOX_LIMITS } from "./limits.ts";
import { newId, USER } from "./names.ts";
import { actAs } from "./presence.ts";
import { createItemForTask, storeQuestion } from "./questions.ts";
import { storeMessage } from "./store-message.ts";
import { checkTaskRate, checkTaskRoom } from "./task-limits.ts";
import { questionIn, textOf } from "./task-parts.ts";
import {
  addEntry,
  ENDED,
  entriesOf,
  findTaskWithEntry,
  type MailboxTaskRow,
  type Part,
  partsOf,
  requireTask,
  signalTask,
  type TaskEntry,
  updateTask,
  withHistory,
} from "./task-rows.ts";
import type { MailboxInput } from "./tools.ts";

/** The tools that submit, report on, cancel and read a task. */

/** A tool's input as A2A gives it: with parts in place of text, and with the caller's own message id. */
type WithParts<Fields> = Omit<Fields, "message"> & { message: string | Part[]; message_id?: string };

async function askUser(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  task: MailboxTaskRow,
  asker: string,
  parts: Part[],
) {
  const newQuestion = { asker, about: { task_id: task.id }, ...questionIn(parts, task.id), blocking: true };
  return storeQuestion(mailbox, transaction, await mailbox.locate(), newQuestion);
}

/** Creates a task, unless the call is a repeat. A task for `user` gets an item, and closing that item ends the task. */
export async function submitTask(
  mailbox: Mailbox,
  input: WithParts<MailboxInput<"a2a_submit_task">> & { cameByA2a?: boolean },
) {
  const { from_agent, to_agent, session_id = null } = input;
  const parts = partsOf(input.message);
  const entry: TaskEntry = { id: input.message_id ?? input.dedup_key, kind: "user", parts };
  const locks = entry.id === undefined ? [] : [scoped(mailbox, "task", `${from_agent} ${entry.id}`)];
  const { task, question } = await actAs(mailbox, from_agent, locks, async (transaction) => {
    const first = await findTaskWithEntry(mailbox, transaction.sql, { from_agent, to_agent, session_id }, entry);
    if (first) return { task: first, question: undefined };
    if (to_agent !== USER || from_agent === USER) await requireAgent(mailbox, transaction, to_agent);
    await checkTaskRate(mailbox, transaction, from_agent);
    await checkTaskRoom(mailbox, transaction, to_agent);
    const now = Date.now();
    const task: MailboxTaskRow = {
      team: mailbox.team,
      id: newId("task", now),
      from_agent,
      to_agent,
      status: "submitted",
      session_id,
      metadata: mailbox.database.cipher.seal(JSON.stringify(input.metadata ?? {})),
      came_by_a2a: Number(input.cameByA2a ?? false),
      created_at: now,
      updated_at: now,
    };
    await transaction.sql.insertInto("mailbox_tasks").values(task).execute();
    await addEntry(mailbox, transaction, task, entry);
    signalTask(mailbox, transaction, task);
    return { task, question: to_agent === USER && (await askUser(mailbox, transaction, task, from_agent, parts)) };
  });
  if (question) await createItemForTask(mailbox, question);
  return { submitted: true, task_id: task.id, status: task.status, to_agent };
}

/** Runs `work` under the task's lock. A bound connection must own its name, as for any other write. */
function changeTask<Result>(
  mailbox: Mailbox,
  id: string,
  work: (transaction: MailboxTransaction, task: MailboxTaskRow) => Promise<Result>,
) {
  const locks = [scoped(mailbox, "task", id)];
  const run = async (transaction: MailboxTransaction) =>
    work(transaction, await requireTask(mailbox, transaction.sql, id));
  return mailbox.boundTo ? actAs(mailbox, mailbox.boundTo, locks, run) : mailbox.database.write(locks, run);
}

/**
 * Returns who wrote a response: the requester (`user`) if it answers `input-required`, and otherwise the assignee
 * (`agent`).
 */
function authorRoleOf(
  { boundTo, isPerson }: Mailbox,
  task: MailboxTaskRow,
  status: MailboxTaskRow["status"],
): "user" | "agent" {
  const mayBe = (name: string) => (name === USER ? isPerson === true : (boundTo ?? name) === name);
  if (task.status === "input-required" && status === "working" && mayBe(task.from_agent)) return "user";
  if (mayBe(task.to_agent)) return "agent";
  throw new InboxError(
    "forbidden",
    `Only ${task.to_agent} can report on ${task.id}. Its requester can cancel it, or answer input-required with status working.`,
  );
}

async function countEntries(transaction: MailboxTransaction, task: MailboxTaskRow) {
  const entries = await entriesOf(transaction.sql, task).select("kind").execute();
  const artifacts_count = entries.filter(({ kind }) => kind === "artifact").length;
  return { messages_count: entries.length - artifacts_count, artifacts_count };
}

/**
 * Sends the person's answer to the assignee as a message too, as an answer on the item would be. The assignee may be
 * waiting for one.
 */
function sendUsersAnswer(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  { id, to_agent }: MailboxTaskRow,
  parts: Part[],
) {
  const answer = { sender: USER, recipient: to_agent, subject: `Re: ${id}`, body: textOf(parts), thread_id: id };
  return storeMessage(
    mailbox,
    transaction,
    { ...answer, priority: "high", ttl_seconds: KEPT_MS / SECOND },
    "dead-letter",
  );
}

/**
 * Adds a response to a task and sets its status. A response that ends the task, or has an artifact's name, also becomes
 * an artifact. A repeat changes nothing.
 */
export async function respondToTask(mailbox: Mailbox, input: WithParts<MailboxInput<"a2a_respond_task">>) {
  const { task_id, status, artifact_name: name, artifact_description: description } = input;
  const parts = partsOf(input.message);
  const { task, question, counts } = await changeTask(mailbox, task_id, async (transaction, before) => {
    const id = input.message_id ?? input.dedup_key;
    if (await findTaskWithEntry(mailbox, transaction.sql, { id: task_id }, { id: input.dedup_key, parts })) {
      return { task: before, counts: await countEntries(transaction, before), question: undefined };
    }
    const kind = authorRoleOf(mailbox, before, status);
    const entries: TaskEntry[] = [{ id, kind, parts }];
    if (ENDED.includes(status) || name) entries.push({ kind: "artifact", parts, name, description });
    const task = await updateTask(mailbox, transaction, before, status, entries);
    const counts = await countEntries(transaction, task);
    if (counts.messages_count > MAILBOX_LIMITS.taskMessages && !ENDED.includes(status)) {
      throw new InboxError(
        "limit",
        `A task holds ${MAILBOX_LIMITS.taskMessages} messages. End this one, and submit another.`,
      );
    }
    if (kind === "user" && task.from_agent === USER) await sendUsersAnswer(mailbox, transaction, task, parts);
    const isForUser = status === "input-required" && task.from_agent === USER;
    return { task, counts, question: isForUser && (await askUser(mailbox, transaction, task, task.to_agent, parts)) };
  });
  await syncItems(mailbox, task);
  if (question) await createItemForTask(mailbox, question);
  return { responded: true, task_id, status, ...counts };
}

export async function cancelTask(mailbox: Mailbox, { task_id }: MailboxInput<"a2a_cancel_task">) {
  const task = await changeTask(mailbox, task_id, (transaction, before) =>
    updateTask(mailbox, transaction, before, "canceled", []),
  );
  await syncItems(mailbox, task);
  return { canceled: true, task_id, status: task.status };
}

/** Returns the agent on the other side of a task to or from the person. It is the sender of that task's questions. */
export const askerIn = ({
  from_agent,
  to_agent,
}: Pick<MailboxTaskRow, "from_agent" | "to_agent">): string | undefined =>
  from_agent === USER ? to_agent : to_agent === USER ? from_agent : undefined;

async function syncItems(mailbox: Mailbox, task: MailboxTaskRow): Promise<void> {
  const asker = askerIn(task);
  if (asker) await collectAnswers(mailbox, asker);
}

/** Waits, if asked to, for the next change to a task that has not ended. */
export async function getTask(mailbox: Mailbox, { task_id, wait_seconds }: MailboxInput<"a2a_get_task">) {
  const { read } = mailbox.database;
  const first = await requireTask(mailbox, read, task_id);
  const waiting = { topic: scoped(mailbox, "task", task_id), asker: askerIn(first), seconds: wait_seconds };
  const changed = await waitWithAnswers(mailbox, waiting, async () => {
    const task = await requireTask(mailbox, read, task_id);
    return task.updated_at !== first.updated_at || ENDED.includes(task.status) ? task : undefined;
  });
  return { task: await withHistory(mailbox, read, changed ?? first) };
}
