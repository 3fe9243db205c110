import { type ListTasksRequest, type ListTasksResponse, TaskState } from "@a2a-js/sdk";
import { InboxError } from "../../inbox/error.ts";
import { collectAnswers } from "../../mailbox/answers.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { MAILBOX_LIMITS } from "../../mailbox/limits.ts";
import type { TaskStatus } from "../../mailbox/schema.ts";
import { tasksOf, withHistory } from "../../mailbox/task.ts";
import { a2aTaskOf, STATES } from "./shapes.ts";

const invalid = (message: string) => new InboxError("invalid", message);

/** The latest change first. A page's token is its last task, so tasks that arrive meanwhile shift nothing. */
export async function listTasks(
  mailbox: Mailbox,
  request: ListTasksRequest,
  agent?: string,
): Promise<ListTasksResponse> {
  const {
    contextId,
    status,
    pageSize = 50,
    pageToken,
    statusTimestampAfter,
    historyLength,
    includeArtifacts,
  } = request;
  const since = statusTimestampAfter ? Date.parse(statusTimestampAfter) : 0;
  const [, at, id = ""] = /^(\d{1,15}) (\S+)$/.exec(Buffer.from(pageToken, "base64url").toString()) ?? [];
  if (!(pageSize >= 1 && pageSize <= MAILBOX_LIMITS.page))
    throw invalid(`pageSize is from 1 to ${MAILBOX_LIMITS.page}.`);
  if (Number.isNaN(since)) throw invalid("statusTimestampAfter is not a time. Write it as 2030-01-31T12:00:00Z.");
  if (pageToken && !at) throw invalid("That is not a pageToken. Give the last page's nextPageToken.");
  if (status === TaskState.UNRECOGNIZED) throw invalid("status is not a state. Write it as TASK_STATE_WORKING.");

  await collectAnswers(mailbox, mailbox.boundTo);
  const { read } = mailbox.database;
  const named = Object.entries(STATES).find(([, state]) => state === status)?.[0] ?? "";
  let tasks = tasksOf(mailbox, read).where("updated_at", ">=", since);
  if (status) tasks = tasks.where("status", "=", named as TaskStatus);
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

  const page = [];
  for (const row of rows.slice(0, pageSize)) {
    const task = a2aTaskOf(await withHistory(mailbox, read, row), historyLength);
    page.push(includeArtifacts ? task : { ...task, artifacts: [] });
  }
  const last = rows.length > pageSize ? rows[pageSize - 1] : undefined;
  const nextPageToken = last ? Buffer.from(`${last.updated_at} ${last.id}`).toString("base64url") : "";
  return { tasks: page, nextPageToken, pageSize, totalSize };
}
