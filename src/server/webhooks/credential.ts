import type { Storage } from "../../database/database.ts";
import { listGrants } from "../oauth/grants.ts";
import { listTokens } from "../tokens.ts";
import type { WebhookSubscription } from "./tables.ts";

/** Checks that the credential behind a webhook is still valid. */

/** The prefix of a JWT's credential id. A JWT is not stored, so it cannot be revoked. */
export const JWT_ID_PREFIX = "jwt:";

/** Whether the token or OAuth grant that made a subscription is still valid. The person's subscriptions have none. */
export async function isStillAllowed(storage: Storage, { team, credential }: WebhookSubscription): Promise<boolean> {
  if (credential === null || credential.startsWith(JWT_ID_PREFIX)) return true;
  const token = (await listTokens(storage, team)).find(({ id }) => id === credential);
  return token ? token.expiresAt > Date.now() : (await listGrants(storage, team)).some(({ id }) => id === credential);
}
