import { InboxError } from "../inbox/error.ts";
import { SECOND } from "../inbox/limits.ts";
import { requireAgent } from "./agents.ts";
import { collectAnswers, waitWithAnswers } from "./answers.ts";
import { type Change, type Mailbox, scoped } from "./context.ts";
import { KEPT_MS, MAILBOX_LIMITS } from "./limits.ts";
import { newId, USER } from "./names.ts";
import { questionIn, textOf } from "./parts.ts";
import { post } from "./post.ts";
import { actAs } from "./presence.ts";
import { raiseOrExplain, storeQuestion } from "./questions.ts";
import {
  addEntry,
  advance,
  announceTask,
  ENDED,
  type Entry,
  entriesOf,
  type Part,
  partsOf,
  requireTask,
  type TaskRow,
  taskHolding,
  withHistory,
} from "./task.ts";
import { checkTaskRate, checkTaskRoom } from "./task-limits.ts";
import type { Input } from "./tools.ts";

/** A2A callers may give parts in place of text, and name their message. */
type WithParts<Fields> = Omit<Fields, "message"> & { message: string | Part[]; message_id?: string };

async function askUser(mailbox: Mailbox, change: Change, task: TaskRow, asker: string, parts: Part[]) {
  const asking = { asker, about: { task_id: task.id }, ...questionIn(parts, task.id), blocking: true };
  return storeQuestion(mailbox, change, await mailbox.locate(), asking);
}

/** A task for `user` is an item, and closing the item ends the task. A message that is sent again makes no second task. */
export async function submitTask(
  mailbox: Mailbox,
  input: WithParts<Input<"a2a_submit_task">> & { cameByA2a?: boolean },
) {
  const { from_agent, to_agent, session_id = null } = input;
  const parts = partsOf(input.message);
  const entry: Entry = { id: input.message_id ?? input.dedup_key, kind: "user", parts };
  const locks = entry.id === undefined ? [] : [scoped(mailbox, "task", `${from_agent} ${entry.id}`)];
  const { task, question } = await actAs(mailbox, from_agent, locks, async (change) => {
    const first = await taskHolding(mailbox, change.sql, { from_agent, to_agent, session_id }, entry);
    if (first) return { task: first, question: undefined };
    if (to_agent !== USER || from_agent === USER) await requireAgent(mailbox, change, to_agent);
    await checkTaskRate(mailbox, change, from_agent);
    await checkTaskRoom(mailbox, change, to_agent);
    const now = Date.now();
    const task: TaskRow = {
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
    await change.sql.insertInto("mailbox_tasks").values(task).execute();
    await addEntry(mailbox, change, task, entry);
    announceTask(mailbox, change, task);
    return { task, question: to_agent === USER && (await askUser(mailbox, change, task, from_agent, parts)) };
  });
  if (question) await raiseOrExplain(mailbox, question);
  return { submitted: true, task_id: task.id, status: task.status, to_agent };
}

/** A bound connection must own its name to change a task, as to do anything else. */
function changeTask<Result>(mailbox: Mailbox, id: string, work: (change: Change, task: TaskRow) => Promise<Result>) {
  const locks = [scoped(mailbox, "task", id)];
  const run = async (change: Change) => work(change, await requireTask(mailbox, change.sql, id));
  return mailbox.boundTo ? actAs(mailbox, mailbox.boundTo, locks, run) : mailbox.database.write(locks, run);
}

/** Whose words these are: the requester's, when they answer a call for input, and otherwise the assignee's. */
function roleIn({ boundTo, isPerson }: Mailbox, task: TaskRow, status: TaskRow["status"]): "user" | "agent" {
  const mayBe = (name: string) => (name === USER ? isPerson === true : (boundTo ?? name) === name);
  if (task.status === "input-required" && status === "working" && mayBe(task.from_agent)) return "user";
  if (mayBe(task.to_agent)) return "agent";
  throw new InboxError(
    "forbidden",
    `Only ${task.to_agent} can report on ${task.id}. Its requester can cancel it, or answer input-required with status working.`,
  );
}

async function countEntries(change: Change, task: TaskRow) {
  const entries = await entriesOf(change.sql, task).select("kind").execute();
  const artifacts_count = entries.filter(({ kind }) => kind === "artifact").length;
  return { messages_count: entries.length - artifacts_count, artifacts_count };
}

/** The assignee may be waiting on its mailbox, where the person's answer also comes when it is given on the item. */
function sendUsersAnswer(mailbox: Mailbox, change: Change, { id, to_agent }: TaskRow, parts: Part[]) {
  const answer = { sender: USER, recipient: to_agent, subject: `Re: ${id}`, body: textOf(parts), thread_id: id };
  return post(mailbox, change, { ...answer, priority: "high", ttl_seconds: KEPT_MS / SECOND }, "bury");
}

/** The words that end a task are its artifact too, as are any that are given an artifact's name. A repeat changes nothing. */
export async function respondToTask(mailbox: Mailbox, input: WithParts<Input<"a2a_respond_task">>) {
  const { task_id, status, artifact_name: name, artifact_description: description } = input;
  const parts = partsOf(input.message);
  const { task, question, counts } = await changeTask(mailbox, task_id, async (change, before) => {
    const id = input.message_id ?? input.dedup_key;
    if (await taskHolding(mailbox, change.sql, { id: task_id }, { id: input.dedup_key, parts })) {
      return { task: before, counts: await countEntries(change, before), question: undefined };
    }
    const kind = roleIn(mailbox, before, status);
    const entries: Entry[] = [{ id, kind, parts }];
    if (ENDED.includes(status) || name) entries.push({ kind: "artifact", parts, name, description });
    const task = await advance(mailbox, change, before, status, entries);
    const counts = await countEntries(change, task);
    if (counts.messages_count > MAILBOX_LIMITS.taskMessages && !ENDED.includes(status)) {
      throw new InboxError(
        "limit",
        `A task holds ${MAILBOX_LIMITS.taskMessages} messages. End this one, and submit another.`,
      );
    }
    if (kind === "user" && task.from_agent === USER) await sendUsersAnswer(mailbox, change, task, parts);
    const isForUser = status === "input-required" && task.from_agent === USER;
    return { task, counts, question: isForUser && (await askUser(mailbox, change, task, task.to_agent, parts)) };
  });
  await tidyItems(mailbox, task);
  if (question) await raiseOrExplain(mailbox, question);
  return { responded: true, task_id, status, ...counts };
}

export async function cancelTask(mailbox: Mailbox, { task_id }: Input<"a2a_cancel_task">) {
  const task = await changeTask(mailbox, task_id, (change, before) => advance(mailbox, change, before, "canceled", []));
  await tidyItems(mailbox, task);
  return { canceled: true, task_id, status: task.status };
}

/** The agent that a task's questions to the person come from, if the person has a part in it. */
export const askerIn = ({ from_agent, to_agent }: Pick<TaskRow, "from_agent" | "to_agent">): string | undefined =>
  from_agent === USER ? to_agent : to_agent === USER ? from_agent : undefined;

async function tidyItems(mailbox: Mailbox, task: TaskRow): Promise<void> {
  const asker = askerIn(task);
  if (asker) await collectAnswers(mailbox, asker);
}

/** Waits, if asked to, for the next change to a task that has not ended. */
export async function getTask(mailbox: Mailbox, { task_id, wait_seconds }: Input<"a2a_get_task">) {
  const { read } = mailbox.database;
  const first = await requireTask(mailbox, read, task_id);
  const waiting = { topic: scoped(mailbox, "task", task_id), asker: askerIn(first), seconds: wait_seconds };
  const changed = await waitWithAnswers(mailbox, waiting, async () => {
    const task = await requireTask(mailbox, read, task_id);
    return task.updated_at !== first.updated_at || ENDED.includes(task.status) ? task : undefined;
  });
  return { task: await withHistory(mailbox, read, changed ?? first) };
}
