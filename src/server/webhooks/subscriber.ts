import { InboxError } from "../../inbox/error.ts";
import type { Server } from "../context.ts";
import type { Principal } from "../principal.ts";
import type { Subscriber } from "./subscriptions.ts";

/**
 * Returns the webhook subscriber for a credential. It is always an agent, even with a `person` token, and needs `read`.
 */
export async function subscriberOf(server: Server, { id, team, subject, scopes }: Principal): Promise<Subscriber> {
  if (!scopes.includes("read")) throw new InboxError("forbidden", "Webhooks need a token with the read scope too.");
  return { storage: server.storage, store: await server.inboxes(team), team, owner: subject, credential: id };
}
