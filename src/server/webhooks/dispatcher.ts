import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE } from "../../inbox/limits.ts";
import { scoped } from "../../mailbox/context.ts";
import type { Server, Stop } from "../context.ts";
import { createRetryingJob, RETRY_MS } from "../retry.ts";
import { deliverDue } from "./delivery.ts";
import { isAboutItem } from "./events.ts";
import { createItemScan } from "./item-events.ts";
import { prune, sortArrivals } from "./outbox.ts";
import { outboxOf, SUBSCRIPTIONS, WEBHOOKS, type Webhooks } from "./tables.ts";

type Duty = (server: Server, database: Webhooks, team: string) => Promise<Stop>;

/** Runs `work` now and at each call from `watch`. Nothing is left running if watching fails. */
async function whenever(
  server: Server,
  watch: (onChange: () => void) => Promise<Stop>,
  work: () => Promise<number | undefined>,
): Promise<Stop> {
  const job = createRetryingJob(server, work);
  const unwatch = await watch(job.trigger);
  job.trigger();
  return () => Promise.all([unwatch(), job.stop()]);
}

/** Each subscription has a sender of its own, so a slow receiver holds up no other. */
const sending: Duty = async (server, database, team) => {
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
  const stop = await whenever(server, watch, look);
  return async () => Promise.all([await stop(), ...senders.values()]);
};

const DUTIES = {
  sending,
  async pruning(server, database, team) {
    const job = createRetryingJob(server, () => prune(database, team).then(() => Date.now() + 5 * MINUTE));
    job.trigger();
    return job.stop;
  },
  async items(server, database, team) {
    const store = await server.inboxes(team);
    return whenever(server, store.watch, createItemScan(database, store, team));
  },
  mailbox: (server, database, team) =>
    whenever(
      server,
      (onChange) => database.watch(scoped({ team }), onChange),
      async () => ((await sortArrivals(database, team)) ? Date.now() : undefined),
    ),
} satisfies Record<string, Duty>;

type DutyName = keyof typeof DUTIES;

const dutiesFor = (type: string): DutyName[] => [
  "sending",
  "pruning",
  ...(isAboutItem(type) ? (["items"] as const) : (["mailbox"] as const)),
];

/** Every process does what the subscriptions call for, and with none it only watches for the first. */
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
      for (const name of events.split(" ").flatMap(dutiesFor)) {
        wanted.set(`${name} ${team}`, () => DUTIES[name](server, database, team));
      }
    }
    for (const [key, stop] of running) {
      if (!wanted.has(key) && running.delete(key)) Promise.resolve(stop()).catch(server.report);
    }
    // A team whose duties cannot start holds up no other.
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
