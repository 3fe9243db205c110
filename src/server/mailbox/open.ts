import * as z from "zod";
import { projectAt } from "../../inbox/project.ts";
import { name } from "../../mailbox/arguments.ts";
import { type Mailbox, requireMayActAs } from "../../mailbox/context.ts";
import { ttlFrom } from "../../mailbox/local.ts";
import { MAILBOX } from "../../mailbox/schema.ts";
import type { Server } from "../context.ts";
import { isPerson, type Principal } from "../principal.ts";
import { sendRateOf } from "../team/rates.ts";

/** Where a message to the person lands when its sender is in no project. */
const NO_PROJECT = { project: projectAt("mailbox"), place: {} };

/** The agent that a page acts as. The page names it in every request, and takes nothing from the real agent. */
export const PAGE_IDENTITY = z.object({ agent: name });
export type PageIdentity = z.output<typeof PAGE_IDENTITY>;

/** All of a team's mailbox, for the server's own use. */
export const teamMailbox = async (server: Server, team: string): Promise<Mailbox> => ({
  team,
  database: await server.storage.use(MAILBOX),
  store: await server.inboxes(team),
  locate: async () => NO_PROJECT,
  ttlSeconds: ttlFrom(),
  sendsPerMinute: sendRateOf(server.storage),
});

/** The person sees everything and speaks as `user`. Any other credential, and any seat, is bound to one name. */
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
