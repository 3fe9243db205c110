/** The reasons for which a webhook subscription stops before it expires. */
import type { WebhookSubscription } from "./tables.ts";

/** The faults that stop a subscription before its time, by their cause. They are stored, so their words never change. */
export const FINAL_FAULTS = {
  receiver: "HTTP 410",
  token: "its token has ended",
  task: "its task is gone",
} as const;

type StopCause = keyof typeof FINAL_FAULTS;

/** What stopped a subscription, if it is neither live nor merely expired. */
export function stopCauseOf({ fault, expires_at }: WebhookSubscription): StopCause | undefined {
  if (expires_at > Date.now()) return undefined;
  return (Object.keys(FINAL_FAULTS) as StopCause[]).find((cause) => FINAL_FAULTS[cause] === fault);
}
