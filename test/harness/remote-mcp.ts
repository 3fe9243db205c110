import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { keyOf } from "../../src/inbox/project.ts";
import { until } from "./until.ts";

const INFO = { name: "tester", version: "1" };

/** The official clients: the last of the 2025 revisions, and the current one pinned to the newest revision. */
export const SDKS = {
  "1.x": { client: () => new OldClient(INFO), Transport: OldTransport },
  "2.x": {
    client: () => new Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    Transport: StreamableHTTPClientTransport,
  },
};

/** An SDK client at `/api/mcp`, with `call(name, args, options)`, until the world ends. */
export async function connectClient(world, server, token, { sdk = "2.x", query = "", ...options } = {}) {
  const client = SDKS[sdk].client();
  const requestInit = token && { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new SDKS[sdk].Transport(new URL(`${server.url}/api/mcp${query}`), { requestInit, ...options }));
  world.onEnd(() => client.close());
  return Object.assign(client, {
    call: (name, args = {}, more = {}) =>
      client.callTool({ name, arguments: args }, ...(sdk === "1.x" ? [undefined, more] : [more])),
    toolNames: async () => (await client.listTools()).tools.map(({ name }) => name),
  });
}

/** One message with no handshake. `reply` is the JSON-RPC response, whether it came plain or as an event. */
export async function rpc(server, token, method, params = {}, { query = "", headers = {}, id = 1 } = {}) {
  const response = await server.send(`/api/mcp${query}`, {
    token,
    headers: { accept: "application/json, text/event-stream", ...headers },
    body: { jsonrpc: "2.0", id: method.startsWith("notifications/") ? undefined : id, method, params },
  });
  const { body } = response;
  return {
    ...response,
    reply: typeof body === "string" ? JSON.parse(/.*^data: (.*)$/ms.exec(body)?.[1] ?? "{}") : body,
  };
}

export const callTool = (server, token, name, args = {}, options = {}) =>
  rpc(server, token, "tools/call", { name, arguments: args }, options);

/** Returns functions that act as the person on a project's list on the server. */
export async function personAt(server, project, team = "local") {
  const { secret: token } = await server.token(["person"], { team, subject: "phone" });
  const path = `/api/projects/${keyOf(project)}`;
  const items = async () => (await server.send(path, { token })).body.items;
  return {
    token,
    items,
    sees: (title) => until(async () => (await items()).findLast((item) => item.title === title)),
    answer: (n, words) =>
      server.send(`${path}/actions`, {
        token,
        body: { action: { type: "close", numbers: [n], status: "done", words } },
      }),
  };
}
