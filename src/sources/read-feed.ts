import { randomUUID } from "node:crypto";
import { HOUR } from "../inbox/limits.ts";
import { type SyncLease, saveProgress } from "./lease.ts";
import { WAITING } from "./model.ts";
import type { SourceFeed } from "./source.ts";
import { isSourceError, SourceError } from "./source-error.ts";
import { type PageOrigin, storePage } from "./store-page.ts";

/** Reads one of a source's lists into the database. */

/** How many older notifications are checked in an hour, at one request each. */
const RECHECKS_PER_HOUR = 20;

/** How many notifications and tasks a page held, and how many it added or changed. */
export interface PageCounts {
  read: number;
  changed: number;
}

async function hasQueuedTask({ context, name }: SyncLease): Promise<boolean> {
  const own = context.database.read
    .selectFrom("source_actions")
    .where((eb) => eb.and({ team: context.team, source: name }));
  return (await own.select("seq").where("type", "in", ["create_task", "update_task"]).limit(1).execute()).length > 0;
}

/** Asks about the waiting notifications that the pass did not reach, those that were checked longest ago first. */
async function* recheck(lease: SyncLease, origin: PageOrigin, isListed: NonNullable<SourceFeed["isListed"]>) {
  const { pass, ...feed } = origin;
  const rows = await lease.context.database.read
    .selectFrom("source_notifications")
    .select(["id", "remote_id", "ref"])
    .where((eb) => eb.and(feed))
    .where("status", "in", WAITING)
    .where("pass", "<>", pass)
    .orderBy("checked_at")
    .orderBy("updated_at", "desc")
    .limit(RECHECKS_PER_HOUR)
    .execute();
  for (const { id, remote_id: remoteId, ref } of rows) {
    const isGone = !(await isListed(lease.session, { remoteId, ref: JSON.parse(ref) }));
    const values = {
      checked_at: Date.now(),
      ...(isGone && ({ status: "Deleted", remote_status: "Deleted" } as const)),
    };
    await lease.commit((sql) => sql.updateTable("source_notifications").set(values).where("id", "=", id).execute());
    yield { read: 1, changed: isGone ? 1 : 0 };
  }
}

/** Reads and stores a feed page by page, from where the last sync stopped. */
export async function* readFeed(lease: SyncLease, name: string, feed: SourceFeed): AsyncGenerator<PageCounts> {
  const { pass: interrupted, ...finished } = lease.feeds[name] ?? {};
  const { mark: checkpoint, countedAt: fullPassAt = 0 } = finished;
  const isFull = checkpoint === undefined || Date.now() - fullPassAt > (feed.fullPassEveryMs ?? Infinity);
  const pass = interrupted ?? { id: randomUUID(), isRecount: isFull };
  const origin = { team: lease.context.team, source: lease.name, feed: name, pass: pass.id };
  const isRecheckDue = feed.isListed !== undefined && Date.now() - fullPassAt > HOUR;
  const visited = new Set<string>();

  async function pageAt(cursor: unknown) {
    try {
      const key = JSON.stringify(cursor ?? null);
      if (visited.has(key)) throw new SourceError(lease.name, { kind: "refused", detail: "its pages go in a circle" });
      visited.add(key);
      return await feed.page(lease.session, pass.isRecount ? undefined : checkpoint, cursor);
    } catch (error) {
      // Cursors and checkpoints expire, so the next sync does without them.
      if (isSourceError(error, "refused", "missing")) await saveProgress(lease, name, {});
      throw error;
    }
  }

  let { next } = pass;
  let pollIntervalMs = 0;
  do {
    const page = await pageAt(next);
    next = page.next;
    pollIntervalMs = page.pollIntervalMs ?? pollIntervalMs;
    lease.warnings[name] = page.warning;
    // Tasks with a queued edit are passed over, so the next pass has to list them again.
    const mark = page.tasks?.length && (await hasQueuedTask(lease)) ? checkpoint : (page.checkpoint ?? checkpoint);
    const countedAt = pass.isRecount || isRecheckDue ? Date.now() : fullPassAt;
    const progress =
      next === undefined
        ? { mark, countedAt, restUntil: Date.now() + pollIntervalMs }
        : { ...finished, pass: { ...pass, next } };
    const changed = await saveProgress(lease, name, progress, (sql) => storePage(sql, origin, page));
    yield { read: (page.notifications?.length ?? 0) + (page.tasks?.length ?? 0), changed: changed ?? 0 };
  } while (next !== undefined);

  if (isRecheckDue && feed.isListed) yield* recheck(lease, origin, feed.isListed);
  if (!interrupted) lease.readAt[name] = performance.now();
  // An interrupted pass began some time ago, and knows nothing of what has come since.
  else if (pollIntervalMs === 0) yield* readFeed(lease, name, feed);
}
