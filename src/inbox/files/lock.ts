/** The lock that lets one process at a time write a list. */
import { ignoreError } from "../debug.ts";
import { InboxError } from "../error.ts";
import { SECOND } from "../limits.ts";
import type { Disk } from "./disk.ts";

const STALE_MS = 3 * SECOND;

/** The only ways to change files under a lock. Each checks that the lock is held, and takes effect in one step. */
export interface LockedWriter {
  write(path: string, text: string): Promise<void>;
  /** Renames a file. A process that is paused after the check can move a later writer's file, so there is no delete. */
  move(from: string, to: string): Promise<void>;
}

export interface LockOptions {
  folder: string;
  key: string;
  timeoutMs: number;
}

/**
 * Runs `work` as the only writer of a list, again from the start if the lock is lost on the way.
 *
 * A holder can be killed or paused at any point, so any waiter may break a lock that has grown old, and two waiters
 * may even break each other's. Safety comes from this order of steps:
 *
 *   take the lock → delete every draft → read → write a draft → check the lock is ours → rename the draft
 *
 * A writer that has been overtaken either fails the check, or passed it before its successor took the lock. In that
 * case its draft existed by then, so the successor deletes it or reads the result of its rename.
 */
export async function withLock<T>(
  disk: Disk,
  lock: LockOptions,
  work: (writer: LockedWriter) => Promise<T>,
): Promise<T> {
  const path = `${lock.folder}/${lock.key}.json.lock`;
  const drafts = `${lock.folder}/tmp`;
  // Each call has its own, so that under two locks the loss of the outer one passes through the inner.
  const lost = new Error(`Lost ${path}`);
  let remainingMs = lock.timeoutMs;
  // It is first read after a failed try, because loading this clock would slow every command hook.
  let lastAt: number | undefined;

  for (let pause = 2; ; pause = Math.min(pause * 1.3, 25)) {
    const token = crypto.randomUUID();
    const draft = `${drafts}/${lock.key}.${token}`;
    const isOurs = async (): Promise<boolean> => (await disk.read(path).catch(ignoreError("read a lock"))) === token;
    const writer: LockedWriter = {
      async write(target, text) {
        const isDrafted = await disk.create(draft, text, { isDurable: true });
        if (!isDrafted || !(await isOurs()) || !(await disk.rename(draft, target))) throw lost;
      },
      async move(from, to) {
        if (!(await isOurs())) throw lost;
        await disk.rename(from, to);
      },
    };

    if (await disk.create(path, token)) {
      try {
        const left = (await disk.list(drafts)).filter((name) => name.startsWith(`${lock.key}.`));
        for (const name of left) await disk.remove(`${drafts}/${name}`);
        return await work(writer);
      } catch (error) {
        await disk.remove(draft).catch(ignoreError("remove a draft"));
        if (error !== lost) throw error;
      } finally {
        // A lock that cannot be removed goes stale by itself; the change is on disk and has to be reported.
        if (await isOurs()) await disk.remove(path).catch(ignoreError("remove a lock"));
      }
    } else {
      const held = await disk.stat(path);
      if (held && Math.abs(Date.now() - held.modifiedAt) > STALE_MS) await disk.remove(path);
    }

    // Time spent paused is not time spent waiting: a writer that wakes after a minute still gets its turn.
    const now = performance.now();
    remainingMs -= Math.min(now - (lastAt ?? now), STALE_MS);
    lastAt = now;
    if (remainingMs <= 0) {
      throw new InboxError("busy", `Other writers kept ${path} for too long, so nothing was changed. Try again.`);
    }
    await disk.sleep(pause * (0.5 + Math.random()));
  }
}
