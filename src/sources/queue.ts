import type { Selectable } from "kysely";
import type { Sql } from "./context.ts";
import { isSourceError } from "./http.ts";
import { type SyncLease, saveProgress } from "./lease.ts";
import type { NotificationAction, TaskFields } from "./model.ts";
import type { Tables } from "./schema.ts";
import type { RemoteTarget } from "./source.ts";

export type TaskAction =
  { type: "create_task"; task: TaskFields } | { type: "update_task"; patch: Partial<TaskFields> };

const BATCH = 100;
/** One action that a source fails on does not hold up the others. This many mean that the source is down. */
export const FAILURES = 3;

/** What came of one action. */
export interface Sent {
  isTask: boolean;
  /** Why it was given up, or is still queued. */
  problem?: string;
}

type Action = NotificationAction | TaskAction;
/** What to store as an action leaves the queue. */
type Settle = (sql: Sql) => Promise<unknown>;

const NOTHING: Settle = async () => undefined;

async function create(
  { source, session, context, name }: SyncLease,
  id: string,
  task: TaskFields,
  key: string,
): Promise<Settle> {
  const remote_id = await source.createTask?.(session, task, key);
  if (remote_id === undefined) return NOTHING;
  return async (sql) => {
    // If an earlier reply was lost, a sync may have fetched the task as someone else's.
    const copy = sql.deleteFrom("source_tasks").where((eb) => eb.and({ team: context.team, source: name, remote_id }));
    await copy.where("id", "<>", id).execute();
    await sql.updateTable("source_tasks").set({ remote_id }).where("id", "=", id).execute();
  };
}

async function act(
  { source, session }: SyncLease,
  id: string,
  target: RemoteTarget,
  action: NotificationAction,
): Promise<Settle> {
  const remote_status = await source.act?.(session, target, action).catch((error) => {
    // What is gone needs no putting away.
    if (!isSourceError(error, "missing")) throw error;
  });
  if (!remote_status) return NOTHING;
  return (sql) => sql.updateTable("source_notifications").set({ remote_status }).where("id", "=", id).execute();
}

/** Does one action at the source. Undefined if it has to wait until a sync has found its task there. */
async function perform(lease: SyncLease, id: string, action: Action, key: string): Promise<Settle | undefined> {
  if (action.type === "create_task") return create(lease, id, action.task, key);
  const rows = lease.context.database.read.selectFrom(
    action.type === "update_task" ? "source_tasks" : "source_notifications",
  );
  const row = await rows.select(["remote_id", "ref"]).where("id", "=", id).executeTakeFirst();
  if (!row) return NOTHING;
  if (row.remote_id === null) return undefined;
  const target = { remoteId: row.remote_id, ref: JSON.parse(row.ref) };
  if (action.type !== "update_task") return act(lease, id, target, action);
  await lease.source.updateTask?.(lease.session, target, action.patch, key);
  return NOTHING;
}

/** A task that could not be made is no task. Its notification stays, to try again from. */
async function abandon(sql: Sql, id: string): Promise<void> {
  await sql.deleteFrom("source_actions").where("target_id", "=", id).execute();
  await sql.updateTable("source_tasks").set({ status: "Deleted" }).where("id", "=", id).execute();
  await sql.updateTable("source_notifications").set({ task_id: null }).where("task_id", "=", id).execute();
}

const queuedFor = ({ context, name }: SyncLease) =>
  context.database.read
    .selectFrom("source_actions")
    .selectAll()
    .where((eb) => eb.and({ team: context.team, source: name }));

export const hasQueuedTask = async (lease: SyncLease): Promise<boolean> =>
  (await queuedFor(lease).where("type", "in", ["create_task", "update_task"]).limit(1).execute()).length > 0;

async function* queueOf(lease: SyncLease) {
  const own = queuedFor(lease).orderBy("seq").limit(BATCH);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const batch: Selectable<Tables["source_actions"]>[] = await own.where("seq", ">", after).execute();
    yield* batch;
    after = batch.at(-1)?.seq;
  }
}

/**
 * Carries queued actions to the source, in order. An action leaves the queue only once the source has done or refused
 * it; if the reply is lost it is sent again, with the same key.
 */
export async function* sendQueued(lease: SyncLease): AsyncGenerator<Sent> {
  const heldBack = new Set<string>();
  let failures = 0;

  for await (const { seq, target_id: id, key, type, action } of queueOf(lease)) {
    if (heldBack.has(id)) continue;
    const isTask = type.endsWith("_task");
    const finish = (settle: Settle) =>
      lease.commit(async (sql) => {
        await sql.deleteFrom("source_actions").where("seq", "=", seq).execute();
        await settle(sql);
      });
    try {
      const settle = await perform(lease, id, JSON.parse(action), key);
      if (settle) yield await finish(settle).then(() => ({ isTask }));
      else heldBack.add(id);
    } catch (error) {
      if (isSourceError(error, "refused", "missing")) {
        // With no mark, the next pass lists every task as the source has it, which undoes the change here.
        if (isTask) for (const feed of Object.keys(lease.feeds)) await saveProgress(lease, feed, {}, NOTHING);
        await finish(type === "create_task" ? (sql) => abandon(sql, id) : NOTHING);
        yield { isTask, problem: `Gave up ${type} on ${id}. ${error.message}` };
      } else if (isSourceError(error, "failing") && error.problem.waitMs === undefined && ++failures < FAILURES) {
        heldBack.add(id);
        yield { isTask: false, problem: error.message };
      } else throw error;
    }
  }
}
