import { boundName } from "../../mailbox/arguments.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { heartbeat } from "../../mailbox/presence.ts";
import type { Server } from "../context.ts";
import { teamMailbox } from "../mailbox/visit.ts";
import { forCrowd } from "./crowd.ts";
import { agentOf, type RemoteVisit } from "./guest.ts";

/** A credential is one connection, bound to its name. It is online while it calls or waits, and for a minute after. */
export function hostMailboxes(server: Server): (visit: RemoteVisit) => Promise<Mailbox> {
  return async (visit) => {
    const { id, team, subject } = visit.principal;
    const shared = await teamMailbox(server, team);
    const mailbox: Mailbox = {
      ...shared,
      store: forCrowd(shared.store),
      boundTo: boundName(subject) ?? subject,
      connection: { id, names: new Set() },
      locate: async () => ({ project: visit.project, place: { checkout: agentOf(visit).checkout } }),
    };
    visit.chores.push(() =>
      heartbeat({ ...shared, connection: { id, names: new Set([subject]) } }).catch(server.report),
    );
    return mailbox;
  };
}
