import type { Sql } from "./context.ts";
import type { Notification, TaskLink } from "./model.ts";
import type { NotificationRow, SourceTaskRow } from "./schema.ts";
import { taskOf } from "./task-rows.ts";

function linkOf(row: SourceTaskRow): TaskLink {
  const { id, provider, status, isQueued, url, itemNumber, projectName } = taskOf(row);
  // An item's link is the notification's own.
  return { id, provider, status, isQueued, url: provider === "inbox" ? undefined : url, itemNumber, projectName };
}

const orNone = <Each>(list: Each[]): Each[] | undefined => (list.length > 0 ? list : undefined);

/** Loads the tasks and the failed actions of these notifications, and returns the function that gives each its own. */
export async function detailsOf(
  sql: Sql,
  rows: NotificationRow[],
): Promise<(row: NotificationRow) => Pick<Notification, "tasks" | "failedActions">> {
  const taskIdsOf = (row: NotificationRow) => [row.task_id, row.item_task_id].filter((id) => id !== null);
  const [ids, taskIds] = [rows.map(({ id }) => id), rows.flatMap(taskIdsOf)];
  const tasks =
    orNone(taskIds) && (await sql.selectFrom("source_tasks").selectAll().where("id", "in", taskIds).execute());
  const failures =
    orNone(ids) &&
    (await sql.selectFrom("source_failures").select(["target_id", "type"]).where("target_id", "in", ids).execute());
  const links = new Map(tasks?.map((task) => [task.id, linkOf(task)]));
  return (row) => ({
    tasks: orNone(taskIdsOf(row).flatMap((id) => links.get(id) ?? [])),
    failedActions: orNone(failures?.filter(({ target_id }) => target_id === row.id).map(({ type }) => type) ?? []),
  });
}
