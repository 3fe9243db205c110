import * as z from "zod";
import { projectAt } from "../../inbox/project.ts";
import { name } from "../../mailbox/arguments.ts";
import { type Mailbox, requireMayActAs } from "../../mailbox/context.ts";
import { ttlFrom } from "../../mailbox/local.ts";
import { MAILBOX } from "../../mailbox/schema.ts";
import type { Server } from "../context.ts";
import { isPerson, type Principal } from "../principal.ts";
import { sendRateOf } from "../team/rates.ts";

/** Opens a team's mailbox for the server itself, or for the caller of a request. */

/** The project that gets a message to the person when its sender is in no project. */
const NO_PROJECT = { project: projectAt("mailbox"), place: {} };

/** The agent that a page acts as. The page names it in every request, and takes nothing from the real agent. */
export const PAGE_IDENTITY = z.object({ agent: name });
export type PageIdentity = z.output<typeof PAGE_IDENTITY>;

/** Opens a team's mailbox with no restriction to one name. */
export const teamMailbox = async (server: Server, team: string): Promise<Mailbox> => ({
  team,
  database: await server.storage.use(MAILBOX),
  store: await server.inboxes(team),
  locate: async () => NO_PROJECT,
  ttlSeconds: ttlFrom(),
  sendsPerMinute: sendRateOf(server.storage),
});

/**
 * Opens the mailbox for a request. The person sees everything and sends as `user`. Any other credential, and a page
 * that acts as an agent, is bound to one name.
 */
export async function mailboxOf(server: Server, principal: Principal, identity?: PageIdentity): Promise<Mailbox> {
  const own = isPerson(principal) ? { isPerson: true } : { boundTo: principal.subject };
  // These routes cannot ask a caller whether it is still there.
  const isCallerListening = async (hasWaited: boolean) => !hasWaited;
  const mailbox = { ...(await teamMailbox(server, principal.team)), ...own, isCallerListening };
  if (!identity) return mailbox;
  const asAgent = { ...mailbox, isPerson: false };
  requireMayActAs(asAgent, identity.agent);
  return { ...asAgent, boundTo: identity.agent };
}
