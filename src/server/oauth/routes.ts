import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type Provider from "oidc-provider";
import { ignoreError } from "../../inbox/debug.ts";
import { bearerOf, requires } from "../authenticate.ts";
import type { App, EventFeed, HttpContext, Module, Server } from "../context.ts";
import { addressFor, endpointAsTyped, MCP_PATH, RESOURCE_METADATA_PATH } from "../mcp/resource.ts";
import { revisionOf } from "../revision.ts";
import { ACCESS } from "../tables.ts";
import { accessOf } from "../tokens.ts";
import { decide, describeLogin } from "./consent.ts";
import { CLIENT_SCOPES, findBearer, listGrants, revokeGrant } from "./grants.ts";
import { CONSENT_PATH, DISCOVERY_PATHS, ENDPOINTS, issuerOf } from "./paths.ts";

/** The OAuth module: discovery documents, the provider's endpoints, the consent routes and the list of clients. */

/** Returns a function that loads the provider at its first call, and tries again after a failure. */
function lazyProvider(server: Server): () => Promise<Provider> {
  let loading: Promise<Provider> | undefined;
  return () => {
    loading ??= import("./provider.ts").then(({ createProvider }) => createProvider(server));
    return loading.catch((error) => {
      loading = undefined;
      throw error;
    });
  };
}

/**
 * Passes a request to the provider. The provider builds its URLs from the request, so the forwarded headers are set to
 * the public URL, whatever a proxy or a caller sent.
 */
async function passToProvider(c: HttpContext, provider: Provider, path: string): Promise<Response> {
  const { publicUrl, prefix } = c.var.server;
  const { incoming, outgoing } = c.env;
  const url = path + new URL(c.req.url).search;
  // A chunked body has already been read by the size check.
  const body = c.req.header("transfer-encoding") && (await c.req.text());
  Object.assign(incoming, { url, originalUrl: prefix + url, body });
  incoming.headers["x-forwarded-host"] = publicUrl.host;
  incoming.headers["x-forwarded-proto"] = publicUrl.protocol.slice(0, -1);
  await provider.callback()(incoming, outgoing);
  return RESPONSE_ALREADY_SENT;
}

/**
 * Serves each discovery document under the prefix, and also where its standard puts it: at the root, with the prefix
 * appended.
 */
function serveDiscovery(app: App, server: Server, provider: () => Promise<Provider>): void {
  const { prefix } = server;
  const endpoints = [MCP_PATH, `${MCP_PATH}/`];
  for (const ending of new Set(["", ...endpoints, ...endpoints.map((path) => prefix + path)])) {
    app.get(RESOURCE_METADATA_PATH + ending, (c) =>
      c.json({
        resource: addressFor(c, endpointAsTyped(c)),
        resource_name: "agent-inbox",
        authorization_servers: [issuerOf(server)],
        scopes_supported: CLIENT_SCOPES,
        bearer_methods_supported: ["header"],
      }),
    );
  }
  for (const path of DISCOVERY_PATHS) {
    app.on("GET", [...new Set([path, path + prefix])], async (c) => passToProvider(c, await provider(), path));
  }
}

const feed: EventFeed = {
  name: "clients",
  scope: "person",
  // Without the encryption key, `/api/clients` reports the error. The stream must go on.
  revisions: async ({ storage }, team) => ({
    grants: (await listGrants(storage, team).then(revisionOf, ignoreError("list OAuth clients"))) ?? 0,
  }),
  watch: async ({ storage }, team, onChange) => (await storage.use(ACCESS)).watch(accessOf(team), onChange),
};

/** OAuth 2.1 for MCP clients. Its tokens work only at `/api/mcp`. */
export const oauth: Module = {
  feeds: [feed],

  async authenticate(c) {
    const secret = c.req.path.startsWith(MCP_PATH) && bearerOf(c);
    return secret ? findBearer(c.var.server, secret) : undefined;
  },

  routes(app, server) {
    const { storage } = server;
    const provider = lazyProvider(server);
    serveDiscovery(app, server, provider);
    const paths = [...Object.values(ENDPOINTS), `${ENDPOINTS.authorization}/:uid`];
    app.on(["GET", "POST"], paths, async (c) => passToProvider(c, await provider(), c.req.path));

    // The login's cookie is for this address and those under it. The page itself is the app's.
    const consent = `${CONSENT_PATH}/:uid{[\\w-]+}`;
    app.get(consent, (c) => c.redirect(`${server.prefix}/#consent=${c.req.param("uid")}`, 303));
    app.get(`${consent}/login`, requires("person"), async (c) => c.json(await describeLogin(c, await provider())));
    app.post(`${consent}/login`, requires("person"), async (c) => c.json({ next: await decide(c, await provider()) }));

    app.get("/api/clients", requires("person"), async (c) => c.json(await listGrants(storage, c.var.principal.team)));
    app.delete("/api/clients/:id", requires("person"), async (c) =>
      c.json(await revokeGrant(storage, c.var.principal.team, c.req.param("id"))),
    );
  },
};
