import { InboxError } from "../../inbox/error.ts";
import type { Server } from "../context.ts";
import { listGrants } from "../oauth/grants.ts";
import type { Principal } from "../principal.ts";
import { listTokens } from "../tokens.ts";
import type { Subscriber } from "./subscriptions.ts";
import type { Subscription } from "./tables.ts";

/** A JWT is not on record, so it cannot be revoked. */
export const JWT_MARK = "jwt:";

/** An agent, whatever the token may do elsewhere. Hearing of events is a way of reading. */
export async function subscriberOf(server: Server, { id, team, subject, scopes }: Principal): Promise<Subscriber> {
  if (!scopes.includes("read")) throw new InboxError("forbidden", "Webhooks need a token with the read scope too.");
  return { storage: server.storage, store: await server.inboxes(team), team, owner: subject, credential: id };
}

/** Asked before each attempt, so that revoking a credential stops its deliveries at once. */
export async function isStillAllowed({ storage }: Server, { team, credential }: Subscription): Promise<boolean> {
  if (credential === null || credential.startsWith(JWT_MARK)) return true;
  const token = (await listTokens(storage, team)).find(({ id }) => id === credential);
  return token ? token.expiresAt > Date.now() : (await listGrants(storage, team)).some(({ id }) => id === credential);
}
