import type { Kysely } from "kysely";
import { DAY } from "../../inbox/limits.ts";
import { type Happening, isAboutItem } from "./events.ts";
import {
  type Change,
  outboxOf,
  SUBSCRIPTIONS,
  type Subscription,
  type Webhooks,
  type WebhookTables,
} from "./tables.ts";

/** How long events can be replayed, and an expired subscription renewed. */
export const RETAINED_MS = 7 * DAY;
/** For each subscription. */
export const RETAINED_EVENTS = 10_000;
const BATCH = 500;

/** Every query of subscriptions for a caller starts here, so that none can see another team's. */
export const subscriptionsOf = (sql: Kysely<WebhookTables>, team: string) =>
  sql.selectFrom("webhook_subscriptions").selectAll().where("team", "=", team);

export const eventsOf = (sql: Kysely<WebhookTables>, id: string) =>
  sql.selectFrom("webhook_outbox").where("subscription", "=", id);

export const amend = ({ sql }: Change, id: string, values: Partial<Subscription>) =>
  sql.updateTable("webhook_subscriptions").set(values).where("id", "=", id).execute();

/** An agent hears of what it could read: its team's items, and its own messages and tasks. */
function wants({ events, since, expires_at, owner, task_id }: Subscription, { type, at, data }: Happening): boolean {
  if (at < since || at >= expires_at || !events.split(" ").includes(type)) return false;
  if (task_id !== null) return data.id === task_id;
  const parties = [data.sender, data.recipient, data.from_agent, data.to_agent];
  return owner === null || isAboutItem(type) || parties.includes(owner);
}

/** Under the team's lock. */
export async function enqueue({ cipher }: Webhooks, change: Change, to: Subscription, happenings: Happening[]) {
  const rows = happenings.map(({ type, at, data }) => ({
    subscription: to.id,
    type,
    at,
    data: cipher.seal(JSON.stringify(data)),
    state: "pending" as const,
    attempts: 0,
  }));
  for (let start = 0; start < rows.length; start += BATCH) {
    await change.sql
      .insertInto("webhook_outbox")
      .values(rows.slice(start, start + BATCH))
      .execute();
    change.signal(outboxOf(to.team));
  }
}

/** Gives each subscription the events that it wants. Under the team's lock. */
export async function fanOut(database: Webhooks, change: Change, team: string, happenings: Happening[]) {
  const first = happenings.reduce((least, { at }) => Math.min(least, at), Date.now());
  const tasks = happenings.flatMap(({ type, data }) => (type === "task.updated" ? (data.id as string) : []));
  const live = subscriptionsOf(change.sql, team).where("expires_at", ">", first);
  const pushes = tasks.length > 0 ? await live.where("task_id", "in", tasks).execute() : [];
  for (const each of [...(await live.where("task_id", "is", null).execute()), ...pushes]) {
    await enqueue(
      database,
      change,
      each,
      happenings.filter((happening) => wants(each, happening)),
    );
  }
}

/** Moves one batch of the mailbox's events into the outbox, and says whether there may be more. */
export async function sortArrivals(database: Webhooks, team: string): Promise<boolean> {
  const next = (sql: Kysely<WebhookTables>) =>
    sql.selectFrom("webhook_arrivals").select("seq").where("team", "=", team).orderBy("seq");
  if (!(await next(database.read).limit(1).executeTakeFirst())) return false;
  return database.write([outboxOf(team)], async (change) => {
    const taking = change.sql.deleteFrom("webhook_arrivals").where("seq", "in", next(change.sql).limit(BATCH));
    const rows = (await taking.returningAll().execute()).sort((a, b) => a.seq - b.seq);
    const happenings = rows.map(({ type, at, data }) => ({ type, at, data: JSON.parse(data) }));
    await fanOut(database, change, team, happenings);
    return rows.length === BATCH;
  });
}

/** Under the team's lock. */
export async function discard({ sql, signal }: Change, { id, team }: Subscription): Promise<void> {
  await sql.deleteFrom("webhook_outbox").where("subscription", "=", id).execute();
  await sql.deleteFrom("webhook_subscriptions").where("id", "=", id).execute();
  // After a team's last subscription, nobody comes to sort these.
  const arrivals = sql.deleteFrom("webhook_arrivals").where("team", "=", team);
  await arrivals.where(({ not, exists }) => not(exists(subscriptionsOf(sql, team)))).execute();
  signal(SUBSCRIPTIONS, outboxOf(team));
}

async function trim(change: Change, { id, team, pruned_to, dropped }: Subscription, now: number): Promise<void> {
  const latest = eventsOf(change.sql, id).select("seq").orderBy("seq", "desc").limit(1);
  const surplus = await latest.offset(RETAINED_EVENTS).executeTakeFirst();
  const gone = await change.sql
    .deleteFrom("webhook_outbox")
    .where("subscription", "=", id)
    .where((row) => row("at", "<", now - RETAINED_MS).or("seq", "<=", surplus?.seq ?? 0))
    .returning(["seq", "state"])
    .execute();
  if (gone.length === 0) return;
  await amend(change, id, {
    pruned_to: gone.reduce((last, { seq }) => Math.max(last, seq), pruned_to),
    dropped: dropped + gone.filter(({ state }) => state !== "delivered").length,
  });
  change.signal(outboxOf(team));
}

/**
 * Removes what has been kept for long enough. Events that go undelivered are counted.
 * Every task with a push config has a subscription, so only those with something to remove are visited.
 */
export async function prune({ read, write }: Webhooks, team: string, now = Date.now()): Promise<void> {
  const cutoff = now - RETAINED_MS;
  const overfull = read
    .selectFrom("webhook_outbox")
    .select("subscription")
    .where("subscription", "in", subscriptionsOf(read, team).clearSelect().select("id"))
    .groupBy("subscription")
    .having((rows) => rows(rows.fn.min("at"), "<", cutoff).or(rows.fn.countAll(), ">", RETAINED_EVENTS));
  const due = subscriptionsOf(read, team).where((row) => row("expires_at", "<", cutoff).or("id", "in", overfull));
  for (const { id } of await due.execute()) {
    await write([outboxOf(team)], async (change) => {
      const current = await subscriptionsOf(change.sql, team).where("id", "=", id).executeTakeFirst();
      if (current) await (current.expires_at < cutoff ? discard(change, current) : trim(change, current, now));
    });
  }
}
