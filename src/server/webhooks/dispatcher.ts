import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE } from "../../inbox/limits.ts";
import { scoped } from "../../mailbox/context.ts";
import type { Server, Stop } from "../context.ts";
import { createRetryingJob, RETRY_MS } from "../retry.ts";
import { deliverDue } from "./delivery.ts";
import { isAboutItem } from "./events.ts";
import { createItemScan } from "./item-events.ts";
import { prune, queueMailboxEvents } from "./outbox.ts";
import { outboxOf, SUBSCRIPTIONS, WEBHOOKS, type Webhooks } from "./tables.ts";

/** Runs the background work that each team's webhooks need: collecting events, sending them, and pruning old ones. */

type Worker = (server: Server, database: Webhooks, team: string) => Promise<Stop>;

/** Runs `work` now and at each call from `watch`. Nothing is left running if watching fails. */
async function runOnChange(
  server: Server,
  watch: (onChange: () => void) => Promise<Stop>,
  work: () => Promise<number | undefined>,
): Promise<Stop> {
  const job = createRetryingJob(server, work);
  const unwatch = await watch(job.trigger);
  job.trigger();
  return () => Promise.all([unwatch(), job.stop()]);
}

/** Sends a team's pending events. Each subscription has its own sender, so a slow receiver delays no other. */
const sending: Worker = async (server, database, team) => {
  const senders = new Map<string, Promise<unknown>>();
  let trigger = (): void => undefined;
  async function send(id: string): Promise<void> {
    await deliverDue(server, database, team, id).catch((error) => {
      server.report(error);
      return sleep(RETRY_MS);
    });
    senders.delete(id);
    trigger();
  }

  async function look(): Promise<number | undefined> {
    const now = Date.now();
    const pending = database.read.selectFrom("webhook_outbox").select("seq").where("state", "=", "pending");
    const owed = await database.read
      .selectFrom("webhook_subscriptions")
      .select(["id", "retry_at"])
      .where("team", "=", team)
      .where("expires_at", ">", now)
      .where(({ exists, ref }) => exists(pending.where("subscription", "=", ref("id"))))
      .execute();
    let next = Infinity;
    for (const { id, retry_at } of owed) {
      if (retry_at > now) next = Math.min(next, retry_at);
      else if (!senders.has(id) && !server.stopping.aborted) senders.set(id, send(id));
    }
    return next === Infinity ? undefined : next;
  }

  function watch(onChange: () => void) {
    trigger = onChange;
    return database.watch(outboxOf(team), onChange);
  }
  const stop = await runOnChange(server, watch, look);
  return async () => Promise.all([await stop(), ...senders.values()]);
};

const WORKERS = {
  sending,
  async pruning(server, database, team) {
    const job = createRetryingJob(server, () => prune(database, team).then(() => Date.now() + 5 * MINUTE));
    job.trigger();
    return job.stop;
  },
  async items(server, database, team) {
    const store = await server.inboxes(team);
    return runOnChange(server, store.watch, createItemScan(database, store, team));
  },
  mailbox: (server, database, team) =>
    runOnChange(
      server,
      (onChange) => database.watch(scoped({ team }), onChange),
      async () => ((await queueMailboxEvents(database, team)) ? Date.now() : undefined),
    ),
} satisfies Record<string, Worker>;

type WorkerName = keyof typeof WORKERS;

const workersFor = (type: string): WorkerName[] => [
  "sending",
  "pruning",
  ...(isAboutItem(type) ? (["items"] as const) : (["mailbox"] as const)),
];

/**
 * Starts and stops workers as subscriptions come and go. Every process runs this. With no subscription it only watches
 * for one.
 */
export function startDispatcher(server: Server): Stop {
  const running = new Map<string, Stop>();
  let unwatch: Stop | undefined;

  const job = createRetryingJob(server, async () => {
    const database = await server.storage.use(WEBHOOKS);
    unwatch ??= await database.watch(SUBSCRIPTIONS, job.trigger);
    const rows = await database.read
      .selectFrom("webhook_subscriptions")
      .select(["team", "events"])
      .distinct()
      .execute();
    const wanted = new Map<string, () => Promise<Stop>>();
    for (const { team, events } of rows) {
      for (const name of events.split(" ").flatMap(workersFor)) {
        wanted.set(`${name} ${team}`, () => WORKERS[name](server, database, team));
      }
    }
    for (const [key, stop] of running) {
      if (!wanted.has(key) && running.delete(key)) Promise.resolve(stop()).catch(server.report);
    }
    // A failure to start one team's workers does not stop the others.
    const starts = await Promise.allSettled(
      [...wanted].map(async ([key, start]) => running.has(key) || running.set(key, await start())),
    );
    for (const start of starts) if (start.status === "rejected") throw start.reason;
    return undefined;
  });
  job.trigger();

  return async () => {
    await job.stop();
    await Promise.all([unwatch?.(), ...[...running.values()].map((stop) => stop())]);
  };
}
