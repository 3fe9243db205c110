import type { Kysely } from "kysely";
import { DAY } from "../../inbox/limits.ts";
import { isAboutItem, type WebhookEvent } from "./events.ts";
import {
  outboxOf,
  SUBSCRIPTIONS,
  type WebhookSubscription,
  type Webhooks,
  type WebhookTables,
  type WebhookTransaction,
} from "./tables.ts";

/** The outbox: the table that queues each subscription's events, and keeps them for replay. */

/** How long events can be replayed, and an expired subscription renewed. */
export const RETAINED_MS = 7 * DAY;
/** How many events are kept for each subscription. */
export const RETAINED_EVENTS = 10_000;
const BATCH = 500;

/** Every query of subscriptions for a caller starts here, so that none can see another team's. */
export const subscriptionsOf = (sql: Kysely<WebhookTables>, team: string) =>
  sql.selectFrom("webhook_subscriptions").selectAll().where("team", "=", team);

export const eventsOf = (sql: Kysely<WebhookTables>, id: string) =>
  sql.selectFrom("webhook_outbox").where("subscription", "=", id);

export const updateSubscription = ({ sql }: WebhookTransaction, id: string, values: Partial<WebhookSubscription>) =>
  sql.updateTable("webhook_subscriptions").set(values).where("id", "=", id).execute();

/**
 * Whether a subscription gets an event. An agent gets what it could read: its team's items, and its own messages and
 * tasks.
 */
function wants(
  { events, since, expires_at, owner, task_id }: WebhookSubscription,
  { type, at, data }: WebhookEvent,
): boolean {
  if (at < since || at >= expires_at || !events.split(" ").includes(type)) return false;
  if (task_id !== null) return data.id === task_id;
  const parties = [data.sender, data.recipient, data.from_agent, data.to_agent];
  return owner === null || isAboutItem(type) || parties.includes(owner);
}

/** Adds events to one subscription's queue. The caller must hold the team's lock. */
export async function enqueue(
  { cipher }: Webhooks,
  transaction: WebhookTransaction,
  to: WebhookSubscription,
  newEvents: WebhookEvent[],
) {
  const rows = newEvents.map(({ type, at, data }) => ({
    subscription: to.id,
    type,
    at,
    data: cipher.seal(JSON.stringify(data)),
    state: "pending" as const,
    attempts: 0,
  }));
  for (let start = 0; start < rows.length; start += BATCH) {
    await transaction.sql
      .insertInto("webhook_outbox")
      .values(rows.slice(start, start + BATCH))
      .execute();
    transaction.signal(outboxOf(to.team));
  }
}

/** Queues events for each subscription that wants them. The caller must hold the team's lock. */
export async function fanOut(
  database: Webhooks,
  transaction: WebhookTransaction,
  team: string,
  newEvents: WebhookEvent[],
) {
  const first = newEvents.reduce((least, { at }) => Math.min(least, at), Date.now());
  const tasks = newEvents.flatMap(({ type, data }) => (type === "task.updated" ? (data.id as string) : []));
  const live = subscriptionsOf(transaction.sql, team).where("expires_at", ">", first);
  const pushes = tasks.length > 0 ? await live.where("task_id", "in", tasks).execute() : [];
  for (const each of [...(await live.where("task_id", "is", null).execute()), ...pushes]) {
    await enqueue(
      database,
      transaction,
      each,
      newEvents.filter((event) => wants(each, event)),
    );
  }
}

/** Moves one batch of the mailbox's events into the outbox, and says whether there may be more. */
export async function queueMailboxEvents(database: Webhooks, team: string): Promise<boolean> {
  const next = (sql: Kysely<WebhookTables>) =>
    sql.selectFrom("webhook_arrivals").select("seq").where("team", "=", team).orderBy("seq");
  if (!(await next(database.read).limit(1).executeTakeFirst())) return false;
  return database.write([outboxOf(team)], async (transaction) => {
    const taking = transaction.sql
      .deleteFrom("webhook_arrivals")
      .where("seq", "in", next(transaction.sql).limit(BATCH));
    const rows = (await taking.returningAll().execute()).sort((a, b) => a.seq - b.seq);
    const newEvents = rows.map(({ type, at, data }) => ({ type, at, data: JSON.parse(data) }));
    await fanOut(database, transaction, team, newEvents);
    return rows.length === BATCH;
  });
}

/** Deletes a subscription and its events. The caller must hold the team's lock. */
export async function deleteSubscription(
  { sql, signal }: WebhookTransaction,
  { id, team }: WebhookSubscription,
): Promise<void> {
  await sql.deleteFrom("webhook_outbox").where("subscription", "=", id).execute();
  await sql.deleteFrom("webhook_subscriptions").where("id", "=", id).execute();
  // Once a team has no subscription, nothing else would remove its unsorted mailbox events.
  const arrivals = sql.deleteFrom("webhook_arrivals").where("team", "=", team);
  await arrivals.where(({ not, exists }) => not(exists(subscriptionsOf(sql, team)))).execute();
  signal(SUBSCRIPTIONS, outboxOf(team));
}

async function trim(
  transaction: WebhookTransaction,
  { id, team, pruned_to, dropped }: WebhookSubscription,
  now: number,
): Promise<void> {
  const latest = eventsOf(transaction.sql, id).select("seq").orderBy("seq", "desc").limit(1);
  const surplus = await latest.offset(RETAINED_EVENTS).executeTakeFirst();
  const gone = await transaction.sql
    .deleteFrom("webhook_outbox")
    .where("subscription", "=", id)
    .where((row) => row("at", "<", now - RETAINED_MS).or("seq", "<=", surplus?.seq ?? 0))
    .returning(["seq", "state"])
    .execute();
  if (gone.length === 0) return;
  await updateSubscription(transaction, id, {
    pruned_to: gone.reduce((last, { seq }) => Math.max(last, seq), pruned_to),
    dropped: dropped + gone.filter(({ state }) => state !== "delivered").length,
  });
  transaction.signal(outboxOf(team));
}

/**
 * Removes old events and long-expired subscriptions, and counts the events that were never delivered. There can be a
 * subscription for every task, so only those with something to remove are visited.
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
    await write([outboxOf(team)], async (transaction) => {
      const current = await subscriptionsOf(transaction.sql, team).where("id", "=", id).executeTakeFirst();
      if (current)
        await (current.expires_at < cutoff
          ? deleteSubscription(transaction, current)
          : trim(transaction, current, now));
    });
  }
}
