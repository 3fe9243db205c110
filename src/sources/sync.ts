import { InboxError, messageOf } from "../inbox/error.ts";
import { SECOND } from "../inbox/limits.ts";
import { listSources, notConnected } from "./accounts.ts";
import { isTrouble, SourceError } from "./http.ts";
import type { Hub } from "./hub.ts";
import { type ClosedItem, closeLinkedItems } from "./links.ts";
import { SOURCE_LABELS, type SourceName } from "./model.ts";
import { pull } from "./pull.ts";
import { sendQueued } from "./queue.ts";
import { SOURCES } from "./registry.ts";
import type { Feed } from "./source.ts";
import { SYNC_EVERY_MS, type Turn, takeTurn } from "./turn.ts";

const TRIES = 3;
/** How long someone who has just acted is kept waiting. What is left goes with the next sync. */
const DELIVERY_MS = 10 * SECOND;

export interface SyncReport {
  source: SourceName;
  /** Notifications and tasks that were read, and how many were new or changed. */
  read: number;
  changed: number;
  /** Actions that reached the source, and those that still wait. */
  sent: number;
  queued: number;
  closed: ClosedItem[];
  /** Set when the source's polling interval has not passed, so that its list was not read. */
  restingMs?: number;
  error?: string;
}

export interface SyncOptions {
  source?: SourceName;
  only?: Feed["gives"][number];
  /** For a timer: leaves out a source that another process is syncing, or has synced lately. */
  ifDue?: boolean;
  signal?: AbortSignal;
  onProgress?(report: SyncReport): void;
}

/** One visit to a source. */
interface Visit {
  turn: Turn;
  report: SyncReport;
  /** What went wrong without ending the visit. */
  troubles: string[];
  onProgress?: SyncOptions["onProgress"];
}

/** Does `work` in the source's turn. Whatever goes wrong ends in the report, and is kept for `listSources`. */
async function visit(
  hub: Hub,
  source: SourceName,
  { isSync, ifDue, signal, onProgress }: SyncOptions & { isSync: boolean },
  work: (visit: Visit) => Promise<void>,
): Promise<SyncReport[]> {
  const report: SyncReport = { source, read: 0, changed: 0, sent: 0, queued: 0, closed: [] };
  const troubles: string[] = [];
  try {
    const turn = await takeTurn(hub, source, { tries: isSync ? TRIES : 1, signal, ifDue });
    if (!turn) return [];
    let quiet_until = turn.quietUntil;
    try {
      const waitMs = quiet_until - Date.now();
      if (waitMs > 0) throw new SourceError(source, { kind: "limited", detail: "", waitMs });
      await work({ turn, report, troubles, onProgress });
    } catch (error) {
      if (isTrouble(error, "limited", "failing")) quiet_until = Date.now() + (error.trouble.waitMs ?? 0);
      troubles.unshift(messageOf(error));
    }
    const [first, ...others] = new Set(troubles);
    report.error = first && first + (others.length > 0 ? ` (And ${others.length} more.)` : "");
    // Being stopped says nothing about the source, and only a whole sync shows that all is well.
    const error = signal?.aborted ? undefined : (report.error ?? (isSync ? null : undefined));
    const synced_at = isSync && !report.error ? Date.now() : undefined;
    await turn.commit(async () => undefined, { holder: null, held_until: Date.now(), quiet_until, error, synced_at });
  } catch (error) {
    report.error ??= messageOf(error);
  }
  return [{ ...report, queued: (await listSources(hub)).find((status) => status.source === source)?.queued ?? 0 }];
}

const feedsOf = (source: SourceName, kind: SyncOptions["only"]): [string, Feed][] =>
  Object.entries(SOURCES[source].feeds).filter(([, feed]) => kind === undefined || feed.gives.includes(kind));

/** One feed that cannot be read, as for want of a permission, does not stop the rest. */
async function pullAll({ turn, report, troubles, onProgress }: Visit, only: SyncOptions["only"]): Promise<void> {
  for (const [name, feed] of feedsOf(turn.name, only)) {
    const restingMs = (turn.feeds[name]?.restUntil ?? 0) - Date.now();
    if (restingMs > 0) {
      report.restingMs = restingMs;
      continue;
    }
    try {
      for await (const { read, changed } of pull(turn, name, feed)) {
        report.read += read;
        report.changed += changed;
        onProgress?.(report);
      }
    } catch (error) {
      if (!isTrouble(error, "refused", "missing", "failing") || error.trouble.waitMs !== undefined) throw error;
      troubles.push(error.message);
    }
  }
}

async function sendAll(visit: Visit, stopAt = Infinity): Promise<void> {
  const { turn, report, troubles, onProgress } = visit;
  let hasTask = false;
  for await (const { isTask, trouble } of sendQueued(turn)) {
    hasTask ||= isTask;
    if (trouble) troubles.push(trouble);
    else report.sent++;
    onProgress?.(report);
    if (performance.now() > stopAt) break;
  }
  // A source makes its own changes to a task: it gives it an address, or moves a recurring one on.
  if (hasTask) await pullAll(visit, "tasks");
}

/** Syncs the sources side by side. News is read before actions are sent, so that none of them buries it. */
export async function sync(hub: Hub, options: SyncOptions = {}): Promise<SyncReport[]> {
  const { source, only } = options;
  const connected = (await listSources(hub)).map((status) => status.source);
  if (source && !connected.includes(source)) throw notConnected(source);
  if (source && feedsOf(source, only).length === 0) {
    throw new InboxError("invalid", `${SOURCE_LABELS[source]} has no ${only}. Name another source, or none.`);
  }
  async function work(visit: Visit): Promise<void> {
    await pullAll(visit, only);
    await sendAll(visit);
    for await (const item of closeLinkedItems(visit.turn, visit.troubles)) visit.report.closed.push(item);
  }
  const wanted = source ? [source] : connected.filter((name) => feedsOf(name, only).length > 0);
  return (await Promise.all(wanted.map((name) => visit(hub, name, { ...options, isSync: true }, work)))).flat();
}

/** Tries once to carry what is queued to its sources. Call it after acting. */
export async function deliver(hub: Hub, signal?: AbortSignal): Promise<SyncReport[]> {
  const stopAt = performance.now() + DELIVERY_MS;
  const waiting = (await listSources(hub)).filter(({ queued }) => queued > 0);
  async function work(visit: Visit): Promise<void> {
    // What is put away on the strength of an old list would take news with it that nobody has seen.
    if (Date.now() - visit.turn.syncedAt > 2 * SYNC_EVERY_MS) await pullAll(visit, "notifications");
    await sendAll(visit, stopAt);
  }
  return (await Promise.all(waiting.map(({ source }) => visit(hub, source, { signal, isSync: false }, work)))).flat();
}
