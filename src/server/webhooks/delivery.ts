import { randomUUID } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { isoOf } from "../../inbox/item.ts";
import { HOUR, MINUTE, SECOND } from "../../inbox/limits.ts";
import type { TaskStatus } from "../../mailbox/schema.ts";
import type { PushConfig } from "../a2a/notification.ts";
import type { Server } from "../context.ts";
import { isStillAllowed } from "./credential.ts";
import { cursorAt } from "./cursor.ts";
import { FINAL_FAULTS } from "./faults.ts";
import { amend, eventsOf, subscriptionsOf } from "./outbox.ts";
import { type OutboxEvent, outboxOf, type Subscription, type Webhooks } from "./tables.ts";
import { ATTEMPT_MS, attempt, type Post, type Target } from "./target.ts";

/** The pauses between eight attempts. */
export const BACKOFF_MS = [SECOND, 5 * SECOND, 30 * SECOND, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR];

const LONGEST_PAUSE_MS = Math.max(...BACKOFF_MS);

/** Longer than an attempt can take. After it, a process that died is taken over from. */
const CLAIM_MS = ATTEMPT_MS + 10 * SECOND;

/** One attempt to send an event, which this process has claimed. */
interface Delivery {
  subscription: Subscription;
  event: OutboxEvent;
}

interface Outcome {
  fault?: string;
  /** How long the receiver has asked to be left alone. */
  pauseMs?: number;
  /** Nothing more goes out unless the subscription is renewed. */
  isLast?: boolean;
}

const claim = ({ write }: Webhooks, team: string, id: string): Promise<Delivery | undefined> =>
  write([outboxOf(team)], async (change) => {
    const now = Date.now();
    const found = await subscriptionsOf(change.sql, team).where("id", "=", id).executeTakeFirst();
    if (!found || found.retry_at > now || found.expires_at <= now) return undefined;
    const queue = eventsOf(change.sql, id).selectAll().where("state", "=", "pending").orderBy("seq");
    const head = await queue.limit(1).executeTakeFirst();
    if (!head) return undefined;
    const [attempts, lease] = [head.attempts + 1, { claim: randomUUID(), retry_at: now + CLAIM_MS }];
    await change.sql.updateTable("webhook_outbox").set({ attempts }).where("seq", "=", head.seq).execute();
    await amend(change, id, lease);
    return { subscription: { ...found, ...lease }, event: { ...head, attempts } };
  });

/** With no outcome the attempt was cut short, and does not count. */
const settle = ({ write }: Webhooks, { subscription: { id, team, claim }, event }: Delivery, outcome?: Outcome) =>
  write([outboxOf(team)], async (change) => {
    const mine = subscriptionsOf(change.sql, team).where("id", "=", id).where("claim", "=", claim);
    if (!(await mine.executeTakeFirst())) return;
    const { fault = null, isLast, pauseMs = 0 } = outcome ?? {};
    const pause = fault === null ? undefined : isLast ? 0 : BACKOFF_MS[event.attempts - 1];
    const state = fault === null ? "delivered" : pause === undefined ? "failed" : "pending";
    // A replay meanwhile has set the attempts back, and then the event goes again.
    const { numUpdatedRows } = await change.sql
      .updateTable("webhook_outbox")
      .set(outcome ? { state } : { attempts: event.attempts - 1 })
      .where("seq", "=", event.seq)
      .where("attempts", "=", event.attempts)
      .executeTakeFirstOrThrow();
    const retry_at = numUpdatedRows && pause ? Date.now() + Math.max(pause, Math.min(pauseMs, LONGEST_PAUSE_MS)) : 0;
    await amend(change, id, {
      claim: null,
      retry_at,
      ...(outcome && { fault }),
      ...(isLast && { expires_at: Date.now() }),
    });
    change.signal(outboxOf(team));
  });

/** The id is the same for every attempt and every replay, so a receiver can tell a repeat. */
function signed({ subscription, event: { seq, type, at } }: Delivery, secret: string, data: unknown): Post {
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
async function postOf(server: Server, delivery: Delivery, target: Target, data: { status: TaskStatus }) {
  const { team, task_id: taskId } = delivery.subscription;
  if (taskId === null) return { ...signed(delivery, target.secret ?? "", data), isLast: false };
  const { notificationOf } = await import("../a2a/notification.ts");
  return notificationOf(server, target as PushConfig, { team, taskId, status: data.status, at: delivery.event.at });
}

async function send(server: Server, { cipher }: Webhooks, delivery: Delivery): Promise<Outcome | undefined> {
  const { subscription, event } = delivery;
  if (!(await isStillAllowed(server.storage, subscription))) return { fault: FINAL_FAULTS.token, isLast: true };
  const target: Target = JSON.parse(cipher.open(subscription.target));
  const post = await postOf(server, delivery, target, JSON.parse(cipher.open(event.data)));
  if (!post) return { fault: FINAL_FAULTS.task, isLast: true };
  const { status, fault, pauseMs } = await attempt(target.url, post, server.stopping);
  if (status === undefined && server.stopping.aborted) return undefined;
  return { fault, pauseMs, isLast: fault ? fault === FINAL_FAULTS.receiver : post.isLast };
}

/** Sends a subscription's events one after another, for as long as one is due. Only one process at a time gets to. */
export async function deliverDue(server: Server, database: Webhooks, team: string, id: string): Promise<void> {
  while (!server.stopping.aborted) {
    const delivery = await claim(database, team, id);
    if (!delivery) return;
    const outcome = await send(server, database, delivery).catch((error) => {
      server.report(error);
      return { fault: "the server failed" };
    });
    await settle(database, delivery, outcome);
  }
}
