import { SECOND } from "../inbox/limits.ts";
import type { Sql } from "./context.ts";
import { failureTextOf, recordFailure } from "./failures.ts";
import { type SyncLease, saveProgress } from "./lease.ts";
import { EFFECTS } from "./model.ts";
import { readFeed } from "./read-feed.ts";
import { feedsOf } from "./registry.ts";
import { type QueuedAction, type SendResult, sendAction } from "./send-action.ts";
import { isIsolatedFailure, isSourceError, MAX_ISOLATED_FAILURES, SourceError } from "./source-error.ts";

/** The queue of actions that have been taken here and have yet to reach their source. */

const BATCH = 100;
/** How long a list counts as fresh enough to act on. */
const FRESH_MS = 5 * SECOND;

/** What became of one queued action. `superseded` means that news on its notification came first. */
export type ActionOutcome = { isTask: boolean } & (
  | { kind: "sent" | "superseded" }
  | { kind: "refused" | "postponed"; text: string }
);

const isTaskAction = ({ type }: QueuedAction): boolean => type === "create_task" || type === "update_task";

async function* queuedActions({ context, name }: SyncLease) {
  const own = context.database.read
    .selectFrom("source_actions")
    .selectAll()
    .where((eb) => eb.and({ team: context.team, source: name }))
    .orderBy("seq")
    .limit(BATCH);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const batch: QueuedAction[] = await own.where("seq", ">", after).execute();
    yield* batch;
    after = batch.at(-1)?.seq;
  }
}

async function titleOf({ context }: SyncLease, queued: QueuedAction): Promise<string> {
  const rows = context.database.read.selectFrom(isTaskAction(queued) ? "source_tasks" : "source_notifications");
  return (await rows.select("title").where("id", "=", queued.target_id).executeTakeFirst())?.title ?? "";
}

/** Takes back here what a refused action did, and returns the id of the row that should show the failure. */
async function rollBack(sql: Sql, { target_id: id, type }: QueuedAction): Promise<string> {
  if (type === "update_task") return id;
  const notifications = sql.updateTable("source_notifications");
  if (type === "create_task") {
    await sql.deleteFrom("source_actions").where("target_id", "=", id).execute();
    await sql.updateTable("source_tasks").set({ status: "Deleted" }).where("id", "=", id).execute();
    const unlinked = notifications.set({ task_id: null }).where("task_id", "=", id).returning("id");
    return (await unlinked.executeTakeFirst())?.id ?? id;
  }
  const { to } = EFFECTS[type];
  const update = to
    ? notifications.set(({ ref }) => ({ status: ref("remote_status") })).where("status", "=", to)
    : notifications.set({ snoozed_until: 0 });
  await update.where("id", "=", id).execute();
  return id;
}

/**
 * Throws if the source refuses the token for everything. A lock-out or a missing scope gives the same 403 or 404 as
 * a refusal of one action, but then the queue has to wait for a better token.
 */
async function checkToken({ source, session, name }: SyncLease): Promise<void> {
  await source.identify(session.call).catch((error) => {
    if (!isSourceError(error, "refused", "missing")) throw error;
    throw new SourceError(name, { ...error.problem, kind: "denied" });
  });
}

/**
 * Sends the queued actions to the source, in order. An action leaves the queue only once the source has done or
 * refused it, or news has superseded it. If a reply is lost, the action is sent again with the same key.
 */
export async function* sendQueued(lease: SyncLease): AsyncGenerator<ActionOutcome> {
  const { context, name: source } = lease;
  const postponedTargets = new Set<string>();
  let failures = 0;
  let tokenCheck: Promise<void> | undefined;

  const dequeue = ({ seq }: QueuedAction, store: SendResult["store"]) =>
    lease.commit(async (sql) => {
      await sql.deleteFrom("source_actions").where("seq", "=", seq).execute();
      await store?.(sql);
    });

  async function refreshLists(): Promise<void> {
    for (const [name, feed] of feedsOf(source, "notifications")) {
      if (!feed.isReadBeforeActing || performance.now() - (lease.readAt[name] ?? -Infinity) < FRESH_MS) continue;
      for await (const _ of readFeed(lease, name, feed));
    }
  }

  async function giveUp(queued: QueuedAction, error: SourceError): Promise<string> {
    const [title, cause] = [await titleOf(lease, queued), error.message];
    // With no checkpoint, the next pass lists every task as the source has it, which undoes the change here.
    if (isTaskAction(queued)) for (const feed of Object.keys(lease.feeds)) await saveProgress(lease, feed, {});
    await dequeue(queued, async (sql) => {
      const target_id = await rollBack(sql, queued);
      await recordFailure(sql, { team: context.team, source, target_id, type: queued.type, title, cause });
    });
    return failureTextOf(queued.type, [title], cause);
  }

  for await (const queued of queuedActions(lease)) {
    if (postponedTargets.has(queued.target_id)) continue;
    const isTask = isTaskAction(queued);
    if (!isTask) await refreshLists();
    try {
      const result = await sendAction(lease, queued);
      if (!result) postponedTargets.add(queued.target_id);
      else yield await dequeue(queued, result.store).then(() => ({ kind: result.kind, isTask }));
    } catch (error) {
      if (isSourceError(error, "refused", "missing")) {
        tokenCheck ??= checkToken(lease);
        await tokenCheck;
        // A notification that the source no longer has needs no action.
        if (!isTask && error.problem.kind === "missing") {
          yield await dequeue(queued, undefined).then(() => ({ kind: "sent" as const, isTask }));
        } else yield { kind: "refused", isTask, text: await giveUp(queued, error) };
      } else if (isIsolatedFailure(error) && ++failures < MAX_ISOLATED_FAILURES) {
        postponedTargets.add(queued.target_id);
        const text = failureTextOf(queued.type, [await titleOf(lease, queued)], `It stays queued. ${error.message}`);
        yield { kind: "postponed", isTask: false, text };
      } else throw error;
    }
  }
}
