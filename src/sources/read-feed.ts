import { randomUUID } from "node:crypto";
import { isSourceError, SourceError } from "./http.ts";
import { type SyncLease, saveProgress } from "./lease.ts";
import { hasQueuedTask } from "./queue.ts";
import type { Feed } from "./source.ts";
import { storePage } from "./store-page.ts";

export interface Pulled {
  /** Notifications and tasks that the page held, and how many it added or changed. */
  read: number;
  changed: number;
}

/** Reads a feed to its end, from where the last sync stopped. */
export async function* pull(lease: SyncLease, name: string, feed: Feed): AsyncGenerator<Pulled> {
  const { pass: interrupted, ...settled } = lease.feeds[name] ?? {};
  const { mark, countedAt = 0 } = settled;
  const isRecount = mark === undefined || Date.now() - countedAt > (feed.fullPassEveryMs ?? Infinity);
  const pass = interrupted ?? { id: randomUUID(), isRecount };
  const origin = { team: lease.context.team, source: lease.name, feed: name, pass: pass.id };
  const visited = new Set<string>();

  let { next } = pass;
  let rest = 0;
  do {
    const page = await pageAt(next);
    next = page.next;
    rest = page.pollIntervalMs ?? rest;
    // Tasks with a queued edit are passed over, so the next pass has to list them again.
    const reached = page.tasks?.length && (await hasQueuedTask(lease)) ? mark : (page.mark ?? mark);
    const progress =
      next === undefined
        ? { mark: reached, countedAt: pass.isRecount ? Date.now() : countedAt, restUntil: Date.now() + rest }
        : { ...settled, pass: { ...pass, next } };
    const changed = await saveProgress(lease, name, progress, (sql) => storePage(sql, origin, page));
    yield { read: (page.notifications?.length ?? 0) + (page.tasks?.length ?? 0), changed };
  } while (next !== undefined);
  // That pass began some time ago, and knows nothing of what has come since.
  if (interrupted && rest === 0) yield* pull(lease, name, feed);

  async function pageAt(cursor: unknown) {
    try {
      const key = JSON.stringify(cursor ?? null);
      if (visited.has(key)) throw new SourceError(lease.name, { kind: "refused", detail: "its pages go in a circle" });
      visited.add(key);
      return await feed.page(lease.session, pass.isRecount ? undefined : mark, cursor);
    } catch (error) {
      // Cursors and marks expire, so the next sync does without them.
      if (isSourceError(error, "refused", "missing")) await saveProgress(lease, name, {}, async () => undefined);
      throw error;
    }
  }
}
