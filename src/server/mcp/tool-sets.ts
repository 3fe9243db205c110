import type { Tool } from "@modelcontextprotocol/server";
import { InboxError } from "../../inbox/error.ts";
import { chooseSets } from "../../mcp/choose.ts";
import { inboxTools } from "../../mcp/inbox-tools.ts";
import type { RequestContext, ToolSet } from "../../mcp/server.ts";
import { sourceTools } from "../../mcp/source-tools.ts";
import { openSources } from "../../sources/context.ts";
import type { Server } from "../context.ts";
import type { Scope } from "../principal.ts";
import { subscriberOf } from "../webhooks/subscriber.ts";
import { webhookTools } from "../webhooks/tools.ts";
import { forCrowd } from "./crowd.ts";
import { agentOf, type RemoteVisit } from "./guest.ts";
import { hostedMailboxTools } from "./mailboxes.ts";
import { withTickets } from "./tickets.ts";

/** `lend` and `offer` are the only ways to these sets, and make every visit a remote one. */
const remotely =
  <Result>(identify: (visit: RemoteVisit) => Result) =>
  (visit: RequestContext): Result =>
    identify(visit as RemoteVisit);

const callerOf = async (server: Server, visit: RemoteVisit) => ({
  store: forCrowd(await server.inboxes(visit.principal.team)),
  project: visit.project,
  actor: agentOf(visit),
});

/** The person would be offered a command that cannot reach the file. */
const withoutEnvFiles = (tool: Served): Served => ({
  ...tool,
  async call(args, visit) {
    if (!args.env_var) return tool.call(args, visit);
    const wayOut = "Leave env_var out, set kind to secret, and say in detail where the user should put it.";
    throw new InboxError("invalid", `No file of yours can be written from this server. ${wayOut}`);
  },
});

/** What `/api/mcp` serves, and what `?tools=` can name. The definitions are those of stdio, and the inbox's take a ticket. */
const SETS: Record<string, (server: Server) => ToolSet> = {
  inbox(server) {
    const set = inboxTools(
      remotely(async (visit) => ({ caller: await callerOf(server, visit), deliveryState: {}, canWake: false })),
    );
    const ticketed = set.tools.map((tool) => withTickets(tool, (visit) => callerOf(server, visit)));
    return { ...set, tools: ticketed.map(withoutEnvFiles) };
  },
  mailbox: hostedMailboxTools,
  webhooks: (server) => webhookTools(remotely(({ principal }) => subscriberOf(server, principal))),
  sources: (server) =>
    sourceTools(
      remotely(async (visit) => {
        const { team, scopes } = visit.principal;
        const caller = await callerOf(server, visit);
        const sources = await openSources(server.storage, team, caller.store);
        return {
          context: sources,
          canWrite: scopes.includes("write"),
          whose: async () => caller,
          actor: async () => caller.actor,
        };
      }),
    ),
};

/** A tool that does not say that it only reads is taken to write. */
export const scopeOf = ({ annotations }: Tool): Scope => (annotations?.readOnlyHint ? "read" : "write");

export const allows = (scopes: Scope[], tool: Tool): boolean =>
  scopes.includes(scopeOf(tool)) || (tool.name === "msg_list_agents" && scopes.includes("directory"));

/** Builds each set once. The result picks those that a list names, or all of them. */
export function openToolSets(server: Server): (list: string | undefined) => ToolSet[] {
  const sets = new Map(Object.entries(SETS).map(([name, open]) => [name, open(server)]));
  return (list) => chooseSets(sets, list, sets.keys());
}

type Guest = Omit<RemoteVisit, keyof RequestContext> & Partial<RequestContext>;
export type Served = ToolSet["tools"][number];

export function findTool(sets: ToolSet[], name: unknown): Served | undefined {
  for (const { tools } of sets) for (const tool of tools) if (tool.definition.name === name) return tool;
  return undefined;
}

/** The tool, for one request whose credential allows it. */
export const lend = (tool: Served, guest: Guest): Served => ({
  ...tool,
  call: (args, visit) => tool.call(args, { ...visit, ...guest }),
});

/** As much of a set as one request's credential may use. The rest does not exist for it. */
export function offer(set: ToolSet, guest: Guest): ToolSet {
  const { scopes } = guest.principal;
  return {
    ...set,
    tools: set.tools.filter(({ definition }) => allows(scopes, definition)).map((tool) => lend(tool, guest)),
    resources: (scopes.includes("read") ? set.resources : undefined)?.map(({ definition, read }) => ({
      definition,
      read: (visit) => read({ ...visit, ...guest }),
    })),
  };
}
