import { randomUUID } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { isoOf } from "../../inbox/item.ts";
import { HOUR, MINUTE, SECOND } from "../../inbox/limits.ts";
import type { Server } from "../context.ts";
import { cursorAt } from "./cursor.ts";
import { amend, parcelsOf, subscriptionsOf } from "./outbox.ts";
import { isStillAllowed } from "./subscriber.ts";
import { outboxOf, type Parcel, type Subscription, type Webhooks } from "./tables.ts";
import { ATTEMPT_MS, attempt, type Post, type Target } from "./target.ts";

/** The pauses between eight attempts. */
export const BACKOFF_MS = [SECOND, 5 * SECOND, 30 * SECOND, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR];

const LONGEST_PAUSE_MS = Math.max(...BACKOFF_MS);

/** Longer than an attempt can take. After it, a process that died is taken over from. */
const CLAIM_MS = ATTEMPT_MS + 10 * SECOND;

export interface Errand {
  subscription: Subscription;
  parcel: Parcel;
}

interface Outcome {
  fault?: string;
  /** How long the receiver has asked to be left alone. */
  pauseMs?: number;
  /** Nothing more goes out unless the subscription is renewed. */
  isLast?: boolean;
}

const claim = ({ write }: Webhooks, team: string, id: string): Promise<Errand | undefined> =>
  write([outboxOf(team)], async (change) => {
    const now = Date.now();
    const found = await subscriptionsOf(change.sql, team).where("id", "=", id).executeTakeFirst();
    if (!found || found.retry_at > now || found.expires_at <= now) return undefined;
    const queue = parcelsOf(change.sql, id).selectAll().where("state", "=", "pending").orderBy("seq");
    const head = await queue.limit(1).executeTakeFirst();
    if (!head) return undefined;
    const [attempts, lease] = [head.attempts + 1, { claim: randomUUID(), retry_at: now + CLAIM_MS }];
    await change.sql.updateTable("webhook_outbox").set({ attempts }).where("seq", "=", head.seq).execute();
    await amend(change, id, lease);
    return { subscription: { ...found, ...lease }, parcel: { ...head, attempts } };
  });

/** With no outcome the attempt was cut short, and does not count. */
const settle = ({ write }: Webhooks, { subscription: { id, team, claim }, parcel }: Errand, outcome?: Outcome) =>
  write([outboxOf(team)], async (change) => {
    const mine = subscriptionsOf(change.sql, team).where("id", "=", id).where("claim", "=", claim);
    if (!(await mine.executeTakeFirst())) return;
    const { fault = null, isLast, pauseMs = 0 } = outcome ?? {};
    const pause = fault === null ? undefined : isLast ? 0 : BACKOFF_MS[parcel.attempts - 1];
    const state = fault === null ? "delivered" : pause === undefined ? "failed" : "pending";
    // A replay meanwhile has set the attempts back, and then the event goes again.
    const { numUpdatedRows } = await change.sql
      .updateTable("webhook_outbox")
      .set(outcome ? { state } : { attempts: parcel.attempts - 1 })
      .where("seq", "=", parcel.seq)
      .where("attempts", "=", parcel.attempts)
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
function signed({ subscription, parcel: { seq, type, at } }: Errand, secret: string, data: unknown): Post {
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

async function carry(server: Server, { cipher }: Webhooks, errand: Errand): Promise<Outcome | undefined> {
  const { subscription, parcel } = errand;
  if (!(await isStillAllowed(server, subscription))) return { fault: "its token has ended", isLast: true };
  const target: Target = JSON.parse(cipher.open(subscription.target));
  const data = JSON.parse(cipher.open(parcel.data));
  const post: (Post & Pick<Outcome, "isLast">) | undefined = target.secret
    ? signed(errand, target.secret, data)
    : await (await import("../a2a/push.ts")).notificationOf(server, errand, target, data.status);
  if (!post) return { fault: "its task is gone", isLast: true };
  const { status, fault, pauseMs } = await attempt(target.url, post, server.stopping);
  if (status === undefined && server.stopping.aborted) return undefined;
  return { fault, pauseMs, isLast: fault ? status === 410 : post.isLast };
}

/** Sends a subscription's events one after another, for as long as one is due. Only one process at a time gets to. */
export async function deliverDue(server: Server, database: Webhooks, team: string, id: string): Promise<void> {
  while (!server.stopping.aborted) {
    const errand = await claim(database, team, id);
    if (!errand) return;
    const outcome = await carry(server, database, errand).catch((error) => {
      server.report(error);
      return { fault: "the server failed" };
    });
    await settle(database, errand, outcome);
  }
}
