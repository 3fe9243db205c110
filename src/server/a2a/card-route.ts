import { A2A_VERSION_HEADER, AgentCard } from "@a2a-js/sdk";
import { LEGACY_METHOD_GET_AUTHENTICATED_EXTENDED_CARD } from "@a2a-js/sdk/compat/v0_3";
import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import { type A2ARequestHandler, ServerCallContext } from "@a2a-js/sdk/server";
import type { HttpContext } from "../context.ts";
import { agentCard, serverCard } from "./cards.ts";
import { callerMailboxOf } from "./handler.ts";
import { askedVersion } from "./transport.ts";

/** Serves A2A agent cards, in the protocol version that the client asks for. */

const MAX_AGE_SECONDS = 300;

/** The server's own card changes only with a restart. */
const STARTED_AT = new Date(performance.timeOrigin).toUTCString();

/** The parts of a card's JSON that the two versions fill differently under the same key. */
interface CardJson {
  capabilities: object;
  securitySchemes: { bearer: object };
}

/** Converts a card to 0.3. The SDK does so only on the way out of its transport. */
async function toLegacyJson(card: AgentCard): Promise<CardJson> {
  const handler = { getAuthenticatedExtendedAgentCard: async () => card } as unknown as A2ARequestHandler;
  const request = { jsonrpc: "2.0", id: 0, method: LEGACY_METHOD_GET_AUTHENTICATED_EXTENDED_CARD };
  const reply = await new LegacyJsonRpcTransportHandler(handler).handle(request, new ServerCallContext());
  return (reply as { result: CardJson }).result;
}

/** Merges two versions of a card. Each version's clients ignore the other's fields. */
const mergeVersions = (legacy: CardJson, current: CardJson): CardJson => ({
  ...legacy,
  ...current,
  securitySchemes: { bearer: { ...legacy.securitySchemes.bearer, ...current.securitySchemes.bearer } },
});

/**
 * Serves the server's card, or one agent's. A2A treats a request with no version as 0.3, but clients of 1.0 also fetch
 * cards without one, so that card has the fields of both. The SDK's own server does the same.
 */
export async function serveCard(c: HttpContext): Promise<Response> {
  const name = c.req.param("name");
  const card = name ? await agentCard(c.var.server, await callerMailboxOf(c), name) : serverCard(c.var.server);
  const current = AgentCard.toJSON(card) as CardJson;
  const mayBeLegacy = askedVersion(c)?.startsWith("0.") ?? true;
  c.header("vary", A2A_VERSION_HEADER);
  // An agent's card needs a credential, so a shared cache must not keep it.
  c.header("cache-control", `${name ? "private" : "public"}, max-age=${MAX_AGE_SECONDS}`);
  if (!name) c.header("last-modified", STARTED_AT);
  return c.json(mayBeLegacy ? mergeVersions(await toLegacyJson(card), current) : current);
}
