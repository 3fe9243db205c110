import type { StreamResponse } from "@a2a-js/sdk";
import { DAY, SECOND } from "../../inbox/limits.ts";
import { collectAnswers, waitWithAnswers } from "../../mailbox/answers.ts";
import { type Mailbox, scoped } from "../../mailbox/context.ts";
import { ENDED, type MailboxTask, requireTask, withHistory } from "../../mailbox/task-rows.ts";
import { askerIn } from "../../mailbox/tasks.ts";
import { taskEventOf, updatesOf } from "./conversion.ts";

/** Reads a task and waits for its changes, for A2A's blocking sends and streams. */

export const hasEnded = ({ status }: Pick<MailboxTask, "status">): boolean => ENDED.includes(status);

/** Whether the task has ended or needs input from its requester. */
export const hasEndedOrNeedsInput = (task: MailboxTask): boolean => hasEnded(task) || task.status === "input-required";

/** Reads a task so that its status and its history are from the same moment. */
async function snapshotOf(mailbox: Mailbox, id: string): Promise<MailboxTask> {
  const { read } = mailbox.database;
  for (let row = await requireTask(mailbox, read, id); ; ) {
    const [task, after] = [await withHistory(mailbox, read, row), await requireTask(mailbox, read, id)];
    if (after.updated_at === row.updated_at) return task;
    row = after;
  }
}

/**
 * Returns the agent whose items could change this task when answered. Checking items is slow, so other tasks skip it.
 */
const askerFor = (task: MailboxTask): string | undefined => (hasEnded(task) ? undefined : askerIn(task));

/** Reads a task, after applying any answer that the person has given meanwhile. */
export async function readTask(mailbox: Mailbox, id: string): Promise<MailboxTask> {
  const task = await snapshotOf(mailbox, id);
  const asker = askerFor(task);
  if (asker === undefined) return task;
  await collectAnswers(mailbox, asker);
  return snapshotOf(mailbox, id);
}

/** Yields the task at each change by any process, until `isDone`, `ms` have passed or the mailbox's signal aborts. */
export async function* changesOf(
  mailbox: Mailbox,
  from: MailboxTask,
  isDone: (task: MailboxTask) => boolean,
  ms = 365 * DAY,
) {
  const giveUpAt = Date.now() + ms;
  const waiting = { topic: scoped(mailbox, "task", from.id), asker: askerFor(from) };
  let known = from;
  async function look(): Promise<MailboxTask | undefined> {
    const { updated_at } = await requireTask(mailbox, mailbox.database.read, from.id);
    return updated_at === Date.parse(known.updated_at) ? undefined : snapshotOf(mailbox, from.id);
  }
  while (!isDone(known) && Date.now() < giveUpAt) {
    const seconds = Math.min(giveUpAt - Date.now(), DAY) / SECOND;
    const changed = await waitWithAnswers(mailbox, { ...waiting, seconds }, look).catch((error) => {
      if (!mailbox.signal?.aborted) throw error;
    });
    if (mailbox.signal?.aborted) return;
    if (!changed) continue;
    yield { before: known, task: changed };
    known = changed;
  }
}

/** Yields the whole task, and then its updates. */
export async function* streamOf(
  mailbox: Mailbox,
  from: MailboxTask,
  isDone: (task: MailboxTask) => boolean,
  historyLength?: number,
): AsyncGenerator<StreamResponse, void, undefined> {
  yield taskEventOf(from, historyLength);
  for await (const { before, task } of changesOf(mailbox, from, isDone)) yield* updatesOf(before, task);
}
