import { InboxError, messageOf } from "../inbox/error.ts";
import { SECOND } from "../inbox/limits.ts";
import { listSources, notConnected } from "./accounts.ts";
import type { SourcesContext } from "./context.ts";
import { isSourceError, SourceError } from "./http.ts";
import { acquireLease, SYNC_EVERY_MS, type SyncLease } from "./lease.ts";
import { type ClosedItem, closeLinkedItems } from "./linked-items.ts";
import { SOURCE_LABELS, type SourceName } from "./model.ts";
import { sendQueued } from "./queue.ts";
import { pull } from "./read-feed.ts";
import { SOURCES } from "./registry.ts";
import type { Feed } from "./source.ts";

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
  lease: SyncLease;
  report: SyncReport;
  /** What went wrong without ending the visit. */
  problems: string[];
  onProgress?: SyncOptions["onProgress"];
}

/** Does `work` in the source's turn. Whatever goes wrong ends in the report, and is kept for `listSources`. */
async function visit(
  context: SourcesContext,
  source: SourceName,
  { isSync, ifDue, signal, onProgress }: SyncOptions & { isSync: boolean },
  work: (visit: Visit) => Promise<void>,
): Promise<SyncReport[]> {
  const report: SyncReport = { source, read: 0, changed: 0, sent: 0, queued: 0, closed: [] };
  const problems: string[] = [];
  try {
    const lease = await acquireLease(context, source, { tries: isSync ? TRIES : 1, signal, ifDue });
    if (!lease) return [];
    let quiet_until = lease.quietUntil;
    try {
      const waitMs = quiet_until - Date.now();
      if (waitMs > 0) throw new SourceError(source, { kind: "limited", detail: "", waitMs });
      await work({ lease, report, problems, onProgress });
    } catch (error) {
      if (isSourceError(error, "limited", "failing")) quiet_until = Date.now() + (error.problem.waitMs ?? 0);
      problems.unshift(messageOf(error));
    }
    const [first, ...others] = new Set(problems);
    report.error = first && first + (others.length > 0 ? ` (And ${others.length} more.)` : "");
    // Being stopped says nothing about the source, and only a whole sync shows that all is well.
    const error = signal?.aborted ? undefined : (report.error ?? (isSync ? null : undefined));
    const synced_at = isSync && !report.error ? Date.now() : undefined;
    await lease.commit(async () => undefined, { holder: null, held_until: Date.now(), quiet_until, error, synced_at });
  } catch (error) {
    report.error ??= messageOf(error);
  }
  return [{ ...report, queued: (await listSources(context)).find((status) => status.source === source)?.queued ?? 0 }];
}

const feedsOf = (source: SourceName, kind: SyncOptions["only"]): [string, Feed][] =>
  Object.entries(SOURCES[source].feeds).filter(([, feed]) => kind === undefined || feed.gives.includes(kind));

/** One feed that cannot be read, as for want of a permission, does not stop the rest. */
async function pullAll({ lease, report, problems, onProgress }: Visit, only: SyncOptions["only"]): Promise<void> {
  for (const [name, feed] of feedsOf(lease.name, only)) {
    const restingMs = (lease.feeds[name]?.restUntil ?? 0) - Date.now();
    if (restingMs > 0) {
      report.restingMs = restingMs;
      continue;
    }
    try {
      for await (const { read, changed } of pull(lease, name, feed)) {
        report.read += read;
        report.changed += changed;
        onProgress?.(report);
      }
    } catch (error) {
      if (!isSourceError(error, "refused", "missing", "failing") || error.problem.waitMs !== undefined) throw error;
      problems.push(error.message);
    }
  }
}

async function sendAll(visit: Visit, stopAt = Infinity): Promise<void> {
  const { lease, report, problems, onProgress } = visit;
  let hasTask = false;
  for await (const { isTask, problem } of sendQueued(lease)) {
    hasTask ||= isTask;
    if (problem) problems.push(problem);
    else report.sent++;
    onProgress?.(report);
    if (performance.now() > stopAt) break;
  }
  // A source makes its own changes to a task: it gives it an address, or moves a recurring one on.
  if (hasTask) await pullAll(visit, "tasks");
}

/** Syncs the sources side by side. News is read before actions are sent, so that none of them buries it. */
export async function sync(context: SourcesContext, options: SyncOptions = {}): Promise<SyncReport[]> {
  const { source, only } = options;
  const connected = (await listSources(context)).map((status) => status.source);
  if (source && !connected.includes(source)) throw notConnected(source);
  if (source && feedsOf(source, only).length === 0) {
    throw new InboxError("invalid", `${SOURCE_LABELS[source]} has no ${only}. Name another source, or none.`);
  }
  async function work(visit: Visit): Promise<void> {
    await pullAll(visit, only);
    await sendAll(visit);
    for await (const item of closeLinkedItems(visit.lease, visit.problems)) visit.report.closed.push(item);
  }
  const wanted = source ? [source] : connected.filter((name) => feedsOf(name, only).length > 0);
  return (await Promise.all(wanted.map((name) => visit(context, name, { ...options, isSync: true }, work)))).flat();
}

/** Tries once to carry what is queued to its sources. Call it after acting. */
export async function deliver(context: SourcesContext, signal?: AbortSignal): Promise<SyncReport[]> {
  const stopAt = performance.now() + DELIVERY_MS;
  const waiting = (await listSources(context)).filter(({ queued }) => queued > 0);
  async function work(visit: Visit): Promise<void> {
    // What is put away on the strength of an old list would take news with it that nobody has seen.
    if (Date.now() - visit.lease.syncedAt > 2 * SYNC_EVERY_MS) await pullAll(visit, "notifications");
    await sendAll(visit, stopAt);
  }
  return (
    await Promise.all(waiting.map(({ source }) => visit(context, source, { signal, isSync: false }, work)))
  ).flat();
}
