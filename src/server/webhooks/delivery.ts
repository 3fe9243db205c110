import { randomUUID } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { isoOf } from "../../inbox/item.ts";
import { HOUR, MINUTE, SECOND } from "../../inbox/limits.ts";
import type { MailboxTaskStatus } from "../../mailbox/schema.ts";
import type { PushConfig } from "../a2a/notification.ts";
import type { Server } from "../context.ts";
import { isStillAllowed } from "./credential.ts";
import { cursorAt } from "./cursor.ts";
import { FINAL_FAULTS } from "./faults.ts";
import { eventsOf, subscriptionsOf, updateSubscription } from "./outbox.ts";
import { type OutboxEvent, outboxOf, type WebhookSubscription, type Webhooks } from "./tables.ts";
import { ATTEMPT_MS, attempt, type WebhookRequest, type WebhookTarget } from "./target.ts";

/** Sends one subscription's events in order: claims each, posts it, and records the result or schedules a retry. */

/** The pauses between eight attempts. */
export const BACKOFF_MS = [SECOND, 5 * SECOND, 30 * SECOND, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR];

const LONGEST_PAUSE_MS = Math.max(...BACKOFF_MS);

/** How long a claim lasts: longer than an attempt can take. After that, another process takes over. */
const CLAIM_MS = ATTEMPT_MS + 10 * SECOND;

/** One attempt to send an event, which this process has claimed. */
interface Attempt {
  subscription: WebhookSubscription;
  event: OutboxEvent;
}

interface AttemptResult {
  fault?: string;
  /** The delay that the receiver asked for with Retry-After. */
  pauseMs?: number;
  /** Nothing more goes out unless the subscription is renewed. */
  isLast?: boolean;
}

const claim = ({ write }: Webhooks, team: string, id: string): Promise<Attempt | undefined> =>
  write([outboxOf(team)], async (transaction) => {
    const now = Date.now();
    const found = await subscriptionsOf(transaction.sql, team).where("id", "=", id).executeTakeFirst();
    if (!found || found.retry_at > now || found.expires_at <= now) return undefined;
    const queue = eventsOf(transaction.sql, id).selectAll().where("state", "=", "pending").orderBy("seq");
    const head = await queue.limit(1).executeTakeFirst();
    if (!head) return undefined;
    const [attempts, lease] = [head.attempts + 1, { claim: randomUUID(), retry_at: now + CLAIM_MS }];
    await transaction.sql.updateTable("webhook_outbox").set({ attempts }).where("seq", "=", head.seq).execute();
    await updateSubscription(transaction, id, lease);
    return { subscription: { ...found, ...lease }, event: { ...head, attempts } };
  });

/**
 * Records an attempt's result, and releases the claim. An attempt with no result was interrupted, and does not count.
 */
const settle = ({ write }: Webhooks, { subscription: { id, team, claim }, event }: Attempt, result?: AttemptResult) =>
  write([outboxOf(team)], async (transaction) => {
    const mine = subscriptionsOf(transaction.sql, team).where("id", "=", id).where("claim", "=", claim);
    if (!(await mine.executeTakeFirst())) return;
    const { fault = null, isLast, pauseMs = 0 } = result ?? {};
    const pause = fault === null ? undefined : isLast ? 0 : BACKOFF_MS[event.attempts - 1];
    const state = fault === null ? "delivered" : pause === undefined ? "failed" : "pending";
    // If a replay has reset the attempts meanwhile, this updates nothing, and the event is sent again.
    const { numUpdatedRows } = await transaction.sql
      .updateTable("webhook_outbox")
      .set(result ? { state } : { attempts: event.attempts - 1 })
      .where("seq", "=", event.seq)
      .where("attempts", "=", event.attempts)
      .executeTakeFirstOrThrow();
    const retry_at = numUpdatedRows && pause ? Date.now() + Math.max(pause, Math.min(pauseMs, LONGEST_PAUSE_MS)) : 0;
    await updateSubscription(transaction, id, {
      claim: null,
      retry_at,
      ...(result && { fault }),
      ...(isLast && { expires_at: Date.now() }),
    });
    transaction.signal(outboxOf(team));
  });

/** Builds a signed request. Its id is the same for every attempt and replay, so that a receiver can detect a repeat. */
function signed({ subscription, event: { seq, type, at } }: Attempt, secret: string, data: unknown): WebhookRequest {
  const [id, now] = [`${subscription.id}-${seq}`, new Date()];
  const body = JSON.stringify({ type, timestamp: isoOf(at), data, cursor: cursorAt(subscription, seq) });
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": `${Math.floor(now.getTime() / SECOND)}`,
    "webhook-signature": new Webhook(secret).sign(id, now, body),
  };
  return { body, headers };
}

/** The request for an event: signed for a webhook, or as A2A defines it for a push, which has a task and no secret. */
async function postOf(server: Server, delivery: Attempt, target: WebhookTarget, data: { status: MailboxTaskStatus }) {
  const { team, task_id: taskId } = delivery.subscription;
  if (taskId === null) return { ...signed(delivery, target.secret ?? "", data), isLast: false };
  const { notificationOf } = await import("../a2a/notification.ts");
  return notificationOf(server, target as PushConfig, { team, taskId, status: data.status, at: delivery.event.at });
}

async function send(server: Server, { cipher }: Webhooks, delivery: Attempt): Promise<AttemptResult | undefined> {
  const { subscription, event } = delivery;
  if (!(await isStillAllowed(server.storage, subscription))) return { fault: FINAL_FAULTS.token, isLast: true };
  const target: WebhookTarget = JSON.parse(cipher.open(subscription.target));
  const post = await postOf(server, delivery, target, JSON.parse(cipher.open(event.data)));
  if (!post) return { fault: FINAL_FAULTS.task, isLast: true };
  const { status, fault, pauseMs } = await attempt(target.url, post, server.stopping);
  if (status === undefined && server.stopping.aborted) return undefined;
  return { fault, pauseMs, isLast: fault ? fault === FINAL_FAULTS.receiver : post.isLast };
}

/** Sends a subscription's events one after another, for as long as one is due. Only one process does so at a time. */
export async function deliverDue(server: Server, database: Webhooks, team: string, id: string): Promise<void> {
  while (!server.stopping.aborted) {
    const delivery = await claim(database, team, id);
    if (!delivery) return;
    const result = await send(server, database, delivery).catch((error) => {
      server.report(error);
      return { fault: "the server failed" };
    });
    await settle(database, delivery, result);
  }
}
