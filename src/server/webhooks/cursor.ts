import { createHmac, timingSafeEqual } from "node:crypto";
import { InboxError } from "../../inbox/error.ts";
import type { WebhookSubscription } from "./tables.ts";

/** Replay cursors: signed positions in one subscription's events. */

/** Returns the cursor just after event `seq`. It is valid only for this subscription. */
export const cursorAt = ({ cursor_key }: WebhookSubscription, seq: number): string =>
  `${seq}.${createHmac("sha256", cursor_key).update(`${seq}`).digest("base64url").slice(0, 22)}`;

export function parseCursor(subscription: WebhookSubscription, cursor: string): number {
  const seq = Number.parseInt(cursor, 10);
  const [given, signed] = [Buffer.from(cursor.trim()), Buffer.from(cursorAt(subscription, seq))];
  if (given.length === signed.length && timingSafeEqual(given, signed)) return seq;
  throw new InboxError(
    "invalid",
    `That is not a cursor of ${subscription.id}. Take one from its deliveries or its listing, or give none to replay all.`,
  );
}
