import { type ListTasksRequest, type ListTasksResponse, Task, TaskState } from "@a2a-js/sdk";
import { parse } from "../../arguments/parse.ts";
import { InboxError } from "../../inbox/error.ts";
import { collectAnswers } from "../../mailbox/answers.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { MAILBOX_LIMITS } from "../../mailbox/limits.ts";
import type { MailboxTaskStatus } from "../../mailbox/schema.ts";
import { tasksOf, withHistory } from "../../mailbox/task-rows.ts";
import { a2aTaskOf, STATES } from "./conversion.ts";
import { REQUESTS } from "./requests.ts";

/** Implements A2A's `ListTasks`, with its filters and paging. */

const invalid = (message: string) => new InboxError("invalid", message);

/** Lists tasks, latest change first. A page token names the page's last task, so new tasks do not shift later pages. */
export async function listTasks(
  mailbox: Mailbox,
  request: ListTasksRequest,
  agent?: string,
): Promise<ListTasksResponse> {
  const { contextId, status, pageToken, statusTimestampAfter, includeArtifacts } = request;
  const { pageSize, historyLength } = parse(REQUESTS.listing, { ...request });
  const since = statusTimestampAfter ? Date.parse(statusTimestampAfter) : 0;
  const [, at, id = ""] = /^(\d{1,15}) (\S+)$/.exec(Buffer.from(pageToken, "base64url").toString()) ?? [];
  if (Number.isNaN(since)) throw invalid("statusTimestampAfter is not a time. Write it as 2030-01-31T12:00:00Z.");
  if (pageToken && !at) throw invalid("That is not a pageToken. Give the last page's nextPageToken.");
  if (status === TaskState.UNRECOGNIZED) throw invalid("status is not a state. Write it as TASK_STATE_WORKING.");

  await collectAnswers(mailbox, mailbox.boundTo);
  const { read } = mailbox.database;
  const named = Object.entries(STATES).find(([, state]) => state === status)?.[0] ?? "";
  let tasks = tasksOf(mailbox, read).where("updated_at", ">=", since);
  if (status) tasks = tasks.where("status", "=", named as MailboxTaskStatus);
  if (agent) tasks = tasks.where("to_agent", "=", agent);
  if (contextId) tasks = tasks.where(({ fn }) => fn.coalesce("session_id", "id"), "=", contextId);
  const counting = tasks.clearSelect().select(({ fn }) => fn.countAll<number>().as("totalSize"));
  const { totalSize } = await counting.executeTakeFirstOrThrow();
  if (at) tasks = tasks.where((row) => row(row.refTuple("updated_at", "id"), "<", row.tuple(Number(at), id)));
  const rows = await tasks
    .orderBy("updated_at", "desc")
    .orderBy("id", "desc")
    .limit(pageSize + 1)
    .execute();

  // A hundred tasks with their histories could be more than a gigabyte.
  const page = [];
  let bytes = 0;
  for (const row of rows.slice(0, pageSize)) {
    const whole = a2aTaskOf(await withHistory(mailbox, read, row), historyLength);
    const task = includeArtifacts ? whole : { ...whole, artifacts: [] };
    page.push(task);
    bytes += Buffer.byteLength(JSON.stringify(Task.toJSON(task)));
    if (bytes >= MAILBOX_LIMITS.resultBytes) break;
  }
  const last = rows.length > page.length ? rows[page.length - 1] : undefined;
  const nextPageToken = last ? Buffer.from(`${last.updated_at} ${last.id}`).toString("base64url") : "";
  return { tasks: page, nextPageToken, pageSize, totalSize };
}
