import type { Storage } from "../../database/database.ts";
import { listGrants } from "../oauth/grants.ts";
import { listTokens } from "../tokens.ts";
import type { Subscription } from "./tables.ts";

/** Starts the id of a JWT. One is not on record, so it cannot be revoked. */
export const JWT_MARK = "jwt:";

/** Whether the token or OAuth grant that a subscription was made with is still live. The person's need none. */
export async function isStillAllowed(storage: Storage, { team, credential }: Subscription): Promise<boolean> {
  if (credential === null || credential.startsWith(JWT_MARK)) return true;
  const token = (await listTokens(storage, team)).find(({ id }) => id === credential);
  return token ? token.expiresAt > Date.now() : (await listGrants(storage, team)).some(({ id }) => id === credential);
}
