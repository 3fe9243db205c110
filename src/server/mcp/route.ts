import { INVALID_REQUEST, PARSE_ERROR, type Tool } from "@modelcontextprotocol/server";
import type { MiddlewareHandler } from "hono";
import { createMcpServer, type ToolSet } from "../../mcp/server.ts";
import { bearerOf, principalOf } from "../authenticate.ts";
import type { Env, Exchange, Module } from "../context.ts";
import { SCOPES } from "../principal.ts";
import { refuse } from "../refusal.ts";
import { createCallerCheck } from "./caller-check.ts";
import { recordFollowUp, SESSION_HEADER } from "./cancellations.ts";
import { projectOf, settingOf } from "./guest.ts";
import { hold, untilUnheard } from "./hold.ts";
import { answer } from "./protocol.ts";
import { challenge, MCP_PATH } from "./resource.ts";
import { allows, findTool, lend, offer, openToolSets, scopeOf } from "./tool-sets.ts";

/** As much of a message as matters before the protocol has checked it. */
interface Message {
  id?: unknown;
  method?: unknown;
  params?: { name?: unknown; requestId?: unknown };
}

/** A paired browser's cookie is the person's, and counts for nothing here. */
const requiresToken: MiddlewareHandler<Env> = async (c, next) => {
  const hasToken = bearerOf(c) !== undefined;
  const principal = hasToken && (await principalOf(c));
  if (!principal) {
    challenge(c, hasToken ? "invalid_token" : undefined);
    return refuse(c, "forbidden", "The token is missing, expired or revoked. Log in, or send a token as Bearer.", 401);
  }
  c.set("principal", principal);
  return next();
};

const malformed = (c: Exchange, code: number, message: string): Response =>
  c.json({ jsonrpc: "2.0", id: null, error: { code, message } }, 400);

/** A 403 with a challenge lets a client ask its user for more. */
function refuseScope(c: Exchange, tool: Tool): Response {
  const scope = scopeOf(tool);
  challenge(c, "insufficient_scope");
  return refuse(c, "forbidden", `${tool.name} needs a token with the ${scope} scope (${SCOPES[scope]}).`);
}

async function serve(c: Exchange, sets: ToolSet[]): Promise<Response> {
  const { server, principal } = c.var;
  const guest = { principal, project: projectOf(c), label: settingOf(c, "conversation"), chores: [] };
  const message = await c.req.json<Message | null>().catch(() => null);
  if (message === null) return malformed(c, PARSE_ERROR, "The body is not JSON. Send one JSON-RPC message.");
  if (Array.isArray(message))
    return malformed(c, INVALID_REQUEST, "Batches are not served. Send one message at a time.");

  const { id, method, params } = message;
  const named = method === "tools/call" ? findTool(sets, params?.name) : undefined;
  if (named && !allows(principal.scopes, named.definition)) return refuseScope(c, named.definition);

  if (method === "initialize") c.env.outgoing.setHeader(SESSION_HEADER, crypto.randomUUID());
  await recordFollowUp(c, message);

  // The SDK's own signal also aborts when it tidies up after a result, and an answer would then count as unheard.
  const unheard = untilUnheard(c);
  const callerCheck = createCallerCheck(c, params);
  const caller = { ...guest, signal: unheard.signal, callerCheck };
  const offered = named ? [{ tools: [lend(named, caller)] }] : sets.map((set) => offer(set, caller));
  const protocol = createMcpServer(server.installation.version, offered);
  function abandon(): void {
    unheard.abort();
    void protocol.close();
  }
  return hold(c, {
    id,
    response: answer(protocol, c.req.raw, message),
    chores: guest.chores,
    abandon,
    onHeld: callerCheck.onHeld,
  });
}

/** MCP over Streamable HTTP, with no state between requests: there is no stream to GET and no session to DELETE. */
export const mcp: Module = {
  routes(app, server) {
    const choose = openToolSets(server);
    for (const path of [MCP_PATH, `${MCP_PATH}/`]) {
      app.all(path, requiresToken, (c) => {
        if (c.req.method === "POST") return serve(c, choose(settingOf(c, "tools")));
        c.header("allow", "POST");
        return refuse(c, "invalid", "MCP messages are sent here with POST.", 405);
      });
    }
  },
};
