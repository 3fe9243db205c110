import * as z from "zod";
import { projectAt } from "../../inbox/project.ts";
import { name } from "../../mailbox/arguments.ts";
import { type Mailbox, requireVoice } from "../../mailbox/context.ts";
import { ttlFrom } from "../../mailbox/local.ts";
import { MAILBOX } from "../../mailbox/schema.ts";
import type { Server } from "../context.ts";
import { isPerson, type Principal } from "../principal.ts";
import { sendRateOf } from "../team/rates.ts";

/** Where a message to the person lands when its sender is in no project. */
const NO_PROJECT = { project: projectAt("mailbox"), place: {} };

/** The agent that a page acts as. The page names it in every request, and takes nothing from the real agent. */
export const SEAT = z.object({ agent: name });
export type Seat = z.output<typeof SEAT>;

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
export async function mailboxOf(server: Server, principal: Principal, seat?: Seat): Promise<Mailbox> {
  const own = isPerson(principal) ? { isPerson: true } : { boundTo: principal.subject };
  // These routes cannot ask a caller whether it is still there.
  const isCallerListening = async (hasWaited: boolean) => !hasWaited;
  const mailbox = { ...(await teamMailbox(server, principal.team)), ...own, isCallerListening };
  if (!seat) return mailbox;
  const seated = { ...mailbox, isPerson: false };
  requireVoice(seated, seat.agent);
  return { ...seated, boundTo: seat.agent };
}
