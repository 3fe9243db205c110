import { sql as raw } from "kysely";
import { InboxError } from "../inbox/error.ts";
import { checkLength, LIMITS } from "../inbox/limits.ts";
import type { SourcesContext } from "./context.ts";
import { refreshItemTasks } from "./item-tasks.ts";
import { type Paged, SOURCE_NAMES, type SourceTask, type SourceTaskStatus, type TaskProvider } from "./model.ts";
import { PAGE_SIZE, pageOf } from "./paging.ts";
import type { SourceTaskRow } from "./schema.ts";
import { requireTask, taskOf, tasksOf, wordsOf } from "./task-rows.ts";

/** Lists and searches the stored tasks. Nothing here calls a source. */

export interface TaskQuery {
  status?: SourceTaskStatus;
  /** Leaves out the tasks that are inbox items. */
  onlySynced?: boolean;
  pageToken?: string;
  limit?: number;
}

/** By priority, then by due date. Active ones unless told otherwise. */
export async function listTasks(context: SourcesContext, { status = "Active", onlySynced, ...page }: TaskQuery = {}) {
  await refreshItemTasks(context);
  const providers: TaskProvider[] = onlySynced ? SOURCE_NAMES : [...SOURCE_NAMES, "inbox"];
  const lists = providers.map((source) =>
    tasksOf(context.database.read, context.team).where((eb) => eb.and({ source, status })),
  );
  const { rows, nextPageToken } = await pageOf<"urgency", SourceTaskRow>(context, "source_tasks", lists, {
    ...page,
    by: "urgency",
    direction: "asc",
  });
  return { rows: rows.map(taskOf), nextPageToken } satisfies Paged<SourceTask>;
}

export async function getTask(context: SourcesContext, id: string): Promise<SourceTask> {
  await refreshItemTasks(context);
  return taskOf(await requireTask(context.database.read, context.team, id));
}

/** The latest tasks, active or done, that have a word starting with each of these words. */
export async function searchTasks(
  context: SourcesContext,
  text: string,
): Promise<{ rows: SourceTask[]; hasMore: boolean }> {
  checkLength("search", text, LIMITS.line);
  const words = wordsOf(text);
  if (words.length === 0) throw new InboxError("invalid", "There is no word to search for. Give letters or digits.");
  await refreshItemTasks(context);
  const wanted = raw`team = ${context.team} and status <> 'Deleted'`;
  const query =
    context.database.dialect === "sqlite"
      ? raw<SourceTaskRow>`select task.* from source_task_words as found cross join source_tasks as task on seq = found.rowid
          where source_task_words match ${words.map((word) => `"${word}"*`).join(" ")} and ${wanted}
          order by found.rowid desc limit ${PAGE_SIZE + 1}`
      : raw<SourceTaskRow>`select * from source_tasks
          where lexemes @@ ${words.map((word) => `'${word}':*`).join(" & ")}::tsquery and ${wanted}
          order by seq desc limit ${PAGE_SIZE + 1}`;
  const { rows } = await query.execute(context.database.read);
  return { rows: rows.slice(0, PAGE_SIZE).map(taskOf), hasMore: rows.length > PAGE_SIZE };
}
