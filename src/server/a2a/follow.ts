import type { StreamResponse } from "@a2a-js/sdk";
import { DAY, SECOND } from "../../inbox/limits.ts";
import { collectAnswers, waitWithAnswers } from "../../mailbox/answers.ts";
import { type Mailbox, scoped } from "../../mailbox/context.ts";
import { ENDED, requireTask, type Task, withHistory } from "../../mailbox/task.ts";
import { askerIn } from "../../mailbox/tasks.ts";
import { updatesOf, wholeOf } from "./shapes.ts";

export const hasEnded = ({ status }: Pick<Task, "status">): boolean => ENDED.includes(status);

/** The requester's turn has come, or nobody's will. */
export const isAtRest = (task: Task): boolean => hasEnded(task) || task.status === "input-required";

/** The status and the history as they were at one moment. */
async function snapshotOf(mailbox: Mailbox, id: string): Promise<Task> {
  const { read } = mailbox.database;
  for (let row = await requireTask(mailbox, read, id); ; ) {
    const [task, after] = [await withHistory(mailbox, read, row), await requireTask(mailbox, read, id)];
    if (after.updated_at === row.updated_at) return task;
    row = after;
  }
}

/** Whose questions to the person could move the task. Looking through them takes time, so others' tasks do without. */
const askerFor = (task: Task): string | undefined => (hasEnded(task) ? undefined : askerIn(task));

/** With whatever the person has answered meanwhile. */
export async function readTask(mailbox: Mailbox, id: string): Promise<Task> {
  const task = await snapshotOf(mailbox, id);
  const asker = askerFor(task);
  if (asker === undefined) return task;
  await collectAnswers(mailbox, asker);
  return snapshotOf(mailbox, id);
}

/** The task at each change, whichever process makes it, until `isDone`, the time is up or the mailbox's signal aborts. */
export async function* changesOf(mailbox: Mailbox, from: Task, isDone: (task: Task) => boolean, ms = 365 * DAY) {
  const giveUpAt = Date.now() + ms;
  const waiting = { topic: scoped(mailbox, "task", from.id), asker: askerFor(from) };
  let known = from;
  async function look(): Promise<Task | undefined> {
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

/** The whole task, and then its updates. */
export async function* streamOf(
  mailbox: Mailbox,
  from: Task,
  isDone: (task: Task) => boolean,
  historyLength?: number,
): AsyncGenerator<StreamResponse, void, undefined> {
  yield wholeOf(from, historyLength);
  for await (const { before, task } of changesOf(mailbox, from, isDone)) yield* updatesOf(before, task);
}
