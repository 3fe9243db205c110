import { isReserved } from "../../mailbox/names.ts";
import { MAILBOX } from "../../mailbox/schema.ts";
import type { Server } from "../context.ts";
import { listTokens } from "../tokens.ts";
import { listGrants } from "./grants.ts";

/** Chooses the agent name that the consent page suggests for an OAuth client. */

/**
 * The names that a team's agents have: on a credential, in the mailbox (where local agents need none), or as the
 * recipient of a message. Whoever is given one of them can take that agent's messages.
 */
export async function namesInUse({ storage }: Server, team: string): Promise<Set<string>> {
  const { read } = await storage.use(MAILBOX);
  const recipients = read.selectFrom("mailbox_boxes").select("name").where("team", "=", team);
  const agents = read.selectFrom("mailbox_agents").select("name").where("team", "=", team);
  const credentials = [...(await listGrants(storage, team)), ...(await listTokens(storage, team))];
  return new Set([
    ...(await agents.union(recipients).execute()).map(({ name }) => name),
    ...credentials.map(({ subject }) => subject),
  ]);
}

/**
 * Suggests a free name for a client. It ends in `-remote`, because people name a local agent after its host, and one
 * that has not started yet is not among the names in use.
 */
export function suggestName(clientName: string, inUse: Set<string>): string {
  const words = clientName
    .toLowerCase()
    .replace(/\(.*/, "")
    .match(/[a-z0-9]+/g);
  const stem = `${words?.join("-").slice(0, 32) ?? "agent"}-remote`;
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    if (!isReserved(name) && !inUse.has(name)) return name;
  }
}
