import type { Arguments } from "../../inbox/arguments.ts";
import { boundName } from "../../mailbox/arguments.ts";
import { call } from "../../mailbox/calls.ts";
import type { Mailbox } from "../../mailbox/context.ts";
import { undoFetch } from "../../mailbox/lost-fetches.ts";
import { heartbeat } from "../../mailbox/presence.ts";
import { ACKS_EVERY_FETCH, type MailboxToolName } from "../../mailbox/tools.ts";
import { mailboxToolsOver } from "../../mcp/mailbox-tools.ts";
import type { ToolSet } from "../../mcp/server.ts";
import type { Server } from "../context.ts";
import { teamMailbox } from "../mailbox/open.ts";
import type { Principal } from "../principal.ts";
import { agentOf, type RemoteRequest } from "./remote-request.ts";
import { withSharedWatcher } from "./shared-watcher.ts";

/** The mailbox's tools for MCP requests over HTTP. */

/**
 * Opens the mailbox for one request. A credential counts as one connection, bound to its name. It is online while it
 * calls or waits, and for a minute after.
 */
async function mailboxFor(server: Server, request: RemoteRequest): Promise<Mailbox> {
  const { principal, project, meta, signal, callerCheck } = request;
  const { id, team, subject } = principal;
  const shared = await teamMailbox(server, team);
  request.heartbeatTasks.push(() =>
    heartbeat({ ...shared, connection: { id, names: new Set([subject]) } }).catch(server.report),
  );
  return {
    ...shared,
    signal,
    store: withSharedWatcher(shared.store),
    boundTo: boundName(subject) ?? subject,
    connection: { id, names: new Set() },
    callKey: request.callKey,
    locate: async () => ({ project, place: { checkout: agentOf(request).checkout } }),
    isCallerListening: async (hasWaited) =>
      !meta[ACKS_EVERY_FETCH] && (!hasWaited || (await callerCheck?.isListening()) === true),
  };
}

/** Makes a call safe for the repeat that a caller check may ask for: it sends no second request, and does not wait anew. */
function repeatable(name: MailboxToolName, args: Arguments, { callerCheck }: RemoteRequest): Arguments {
  if (name === "msg_request") return { ...args, dedup_key: args.dedup_key || callerCheck?.callId };
  return callerCheck?.isRepeat ? { ...args, wait_seconds: 0 } : args;
}

/** The mailbox's tools, for requests over HTTP. */
export const hostedMailboxTools = (server: Server): ToolSet =>
  mailboxToolsOver(async (name, args, context) => {
    const request = context as RemoteRequest;
    return call(await mailboxFor(server, request), name, repeatable(name, args, request));
  });

/**
 * Puts back the messages that a cancelled call fetched. A client ignores the result of a call that it has cancelled, and
 * it cancels one whose result was lost, when it times out.
 */
export async function undoCancelledFetch(server: Server, { team, subject }: Principal, callKey: string): Promise<void> {
  await undoFetch(await teamMailbox(server, team), subject, callKey);
}
