import type { Arguments } from "../../inbox/arguments.ts";
import { boundName } from "../../mailbox/arguments.ts";
import { call } from "../../mailbox/calls.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { heartbeat } from "../../mailbox/presence.ts";
import { ACKS_EVERY_FETCH, type ToolName } from "../../mailbox/tools.ts";
import { mailboxToolsOver } from "../../mcp/mailbox-tools.ts";
import type { ToolSet } from "../../mcp/server.ts";
import type { Server } from "../context.ts";
import { teamMailbox } from "../mailbox/visit.ts";
import { forCrowd } from "./crowd.ts";
import { agentOf, type RemoteVisit } from "./guest.ts";

/** A credential is one connection, bound to its name. It is online while it calls or waits, and for a minute after. */
async function mailboxFor(server: Server, visit: RemoteVisit): Promise<Mailbox> {
  const { principal, project, meta, signal, callerCheck } = visit;
  const { id, team, subject } = principal;
  const shared = await teamMailbox(server, team);
  visit.chores.push(() => heartbeat({ ...shared, connection: { id, names: new Set([subject]) } }).catch(server.report));
  return {
    ...shared,
    signal,
    store: forCrowd(shared.store),
    boundTo: boundName(subject) ?? subject,
    connection: { id, names: new Set() },
    locate: async () => ({ project, place: { checkout: agentOf(visit).checkout } }),
    isCallerListening: async (hasWaited) =>
      !meta[ACKS_EVERY_FETCH] && (!hasWaited || (await callerCheck?.isListening()) === true),
  };
}

/** Makes a call safe for the repeat that a caller check may ask for: it sends no second request, and does not wait anew. */
function repeatable(name: ToolName, args: Arguments, { callerCheck }: RemoteVisit): Arguments {
  if (name === "msg_request") return { ...args, dedup_key: args.dedup_key || callerCheck?.callId };
  return callerCheck?.isRepeat ? { ...args, wait_seconds: 0 } : args;
}

/** The mailbox's tools, for requests over HTTP. */
export const hostedMailboxTools = (server: Server): ToolSet =>
  mailboxToolsOver(async (name, args, request) => {
    const visit = request as RemoteVisit;
    return call(await mailboxFor(server, visit), name, repeatable(name, args, visit));
  });
