import type { Actor } from "../inbox/actor.ts";
import { ignoreError } from "../inbox/debug.ts";
import { InboxError } from "../inbox/error.ts";
import type { Status } from "../inbox/item.ts";
import { LIMITS } from "../inbox/limits.ts";
import type { Project } from "../inbox/project.ts";
import { parseRequest } from "../inbox/rules/request.ts";
import type { Caller, Store } from "../inbox/store.ts";
import { excerpt } from "../inbox/text.ts";
import { projectName } from "../inbox/view/names.ts";
import { change, type SourcesContext } from "./context.ts";
import type { SourceTaskStatus, TaskFields } from "./model.ts";
import type { SourceTaskRow } from "./schema.ts";
import { tasksOf } from "./task-rows.ts";

/** Tasks that are items in a project's inbox. The task's row copies the item's status. */

const STATUSES: Record<Status, SourceTaskStatus> = { open: "Active", done: "Done", dropped: "Deleted" };

/** `server` is absent for an item in this machine's files, or in the database that holds the task. */
const itemRefOf = ({ ref }: Pick<SourceTaskRow, "ref">): { project: Project; n: number; server?: string } =>
  JSON.parse(ref);

const serverOf = (store: Store, project: Project): string | undefined =>
  /^https?:.*/.exec(store.locationOf(project))?.[0];

/** Adds the item, or finds the same one if it is already open. Returns the columns that link a task to it. */
export async function addItem(
  { store }: SourcesContext,
  caller: Omit<Caller, "store">,
  task: TaskFields,
  link?: string,
) {
  const { project, actor } = caller;
  const request = parseRequest({ title: excerpt(task.title, LIMITS.line), detail: task.body, link });
  // As an asker, an agent would replace its earlier item of the same title, such as another "Build failed".
  const author: Actor = actor.role === "agent" ? { ...actor, conversation: undefined } : actor;
  const { items } = await store.dispatch(project, { type: "flag", id: crypto.randomUUID(), request }, author);
  const [{ id, n }] = items as [(typeof items)[number]];
  const ref = JSON.stringify({
    project: { key: project.key, path: project.path },
    n,
    server: serverOf(store, project),
  });
  return { remote_id: id, ref, project_name: projectName(project.path) };
}

/** Closes or reopens the task's item. The inbox's rules decide whether this actor may. */
export async function updateItem(
  { store }: SourcesContext,
  row: SourceTaskRow,
  patch: Partial<TaskFields>,
  actor: Actor,
): Promise<void> {
  const { project, n } = itemRefOf(row);
  if (patch.title !== undefined || patch.body !== undefined || patch.projectName !== undefined) {
    throw new InboxError(
      "invalid",
      `This task is inbox item ${n}, whose words and project never change. Change its status, priority or due date.`,
    );
  }
  if (patch.status === undefined) return;
  if ((await store.find(project, n))?.id !== row.remote_id) {
    throw new InboxError("not-found", `Item ${n} is no longer in its inbox. Make a new task from the notification.`);
  }
  const status = patch.status === "Done" ? "done" : "dropped";
  const numbers = [n];
  await store.dispatch(
    project,
    patch.status === "Active" ? { type: "reopen", numbers } : { type: "close", numbers, status },
    actor,
  );
}

/** Copies each item's status to its task. The tasks of a list that cannot be read stay as they are. */
export async function refreshItemTasks(context: SourcesContext): Promise<void> {
  const { database, team, store } = context;
  const rows = await tasksOf(database.read, team)
    .select(["id", "remote_id", "ref", "status"])
    .where("source", "=", "inbox")
    .execute();
  const inboxes = new Map<string, Map<string | null, Status> | undefined>();
  for (const row of rows) {
    const { project, n, server } = itemRefOf(row);
    // The machine has been connected or disconnected since, so the item is in a store that this one cannot see.
    if (server !== serverOf(store, project)) continue;
    if (!inboxes.has(project.key)) {
      const inbox = await store.read(project).catch(ignoreError("read the list of a task's item"));
      inboxes.set(project.key, inbox && new Map(inbox.items.map((item) => [item.id, item.status])));
    }
    const live = inboxes.get(project.key);
    let found = live?.get(row.remote_id);
    if (live && !found && row.status === "Active") {
      const archived = await store.find(project, n);
      found = archived?.id === row.remote_id ? archived.status : "dropped";
    }
    const status = found && STATUSES[found];
    if (status && status !== row.status) {
      await change(context, (sql) =>
        sql.updateTable("source_tasks").set({ status }).where("id", "=", row.id).execute(),
      );
    }
  }
}
