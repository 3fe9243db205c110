import { randomBytes } from "node:crypto";
import type { AgentCaller } from "../../inbox/agents/delivery.ts";
import { type Arguments, textArgument } from "../../inbox/arguments.ts";
import { InboxError } from "../../inbox/error.ts";
import { askerOf } from "../../inbox/rules/delivery.ts";
import { parseRequest } from "../../inbox/rules/request.ts";
import { dispatch } from "../../inbox/store.ts";
import type { ToolSet } from "../../mcp/server.ts";
import { agentOf, labelOf, type RemoteVisit } from "./guest.ts";

type Served = ToolSet["tools"][number];

const TICKET = { type: "string", description: "From an earlier result, if it gave one. Never make one up" };

/** A word that a model made up, such as "1", could be another's too. */
function ticketIn(args: Arguments): string | undefined {
  const ticket = textArgument(args, "ticket")?.trim().toLowerCase();
  if (ticket === undefined || /^t[0-9a-f]{12}$/.test(ticket)) return ticket;
  throw new InboxError("invalid", "That is not a ticket. Give the one from your earlier result, or leave it out.");
}

/**
 * Claude Code's calls hold nothing that tells its conversations apart, not even a session. So a call that names no
 * conversation begins one, and its result has the ticket that names it from then on.
 */
export function withTickets(tool: Served, callerOf: (visit: RemoteVisit) => Promise<AgentCaller>): Served {
  /** A call that is cut off never gets its ticket, so it leaves its item for the next that asks in the very same words. */
  async function askFirst(args: Arguments, visit: RemoteVisit) {
    const caller = await callerOf(visit);
    const { store, project } = caller;
    const { kind, blocking, ...words } = parseRequest(args);
    const leftBehind = agentOf({ ...visit, label: JSON.stringify(words) });
    if ((await store.read(project)).items.some((item) => askerOf(item, leftBehind.conversation))) {
      await dispatch(caller, { type: "adopt", conversation: leftBehind.conversation });
    }
    let isAnswered = false;
    try {
      const result = await tool.call(args, visit);
      isAnswered = !visit.signal.aborted;
      return result;
    } finally {
      const leaving = { type: "adopt", conversation: agentOf(visit).conversation } as const;
      // If this fails too, the person is asked twice.
      if (!isAnswered) await store.dispatch(project, leaving, leftBehind).catch(() => undefined);
    }
  }

  const { name, inputSchema } = tool.definition;
  return {
    definition: {
      ...tool.definition,
      inputSchema: { ...inputSchema, properties: { ...inputSchema.properties, ticket: TICKET } },
    },
    async call({ ticket: sent, ...args }, given) {
      if (labelOf(given as RemoteVisit) !== undefined) return tool.call(args, given);
      const held = ticketIn({ ticket: sent });
      const ticket = held ?? `t${randomBytes(6).toString("hex")}`;
      const visit = { ...(given as RemoteVisit), label: ticket };
      const result = await (held || name !== "flag_for_user" ? tool.call(args, visit) : askFirst(args, visit));
      const facts = result.structuredContent as { status: string; message: string };
      if (facts.status !== "open") return result;
      const message = `${facts.message} Pass ticket "${ticket}" in every later call: without it, you ask anew.`;
      return { content: [{ type: "text", text: message }], structuredContent: { ...facts, ticket, message } };
    },
  };
}
