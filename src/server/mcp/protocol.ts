import {
  classifyInboundRequest,
  createMcpHandler,
  isJsonContentType,
  PerRequestHTTPServerTransport,
  type Server,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";

const servers = new WeakMap<Request, Server>();
const handler = createMcpHandler(({ requestInfo }) => servers.get(requestInfo as Request) as Server);

/**
 * Has `server` answer one request, in any revision of the protocol. The SDK's handler does it all, but answers clients
 * of the 2025 revisions through two web streams, which cost more than most tools do. So their well-formed requests go
 * straight to the transport that it uses for newer ones, and get plain JSON.
 */
export async function answer(server: Server, request: Request, body: unknown): Promise<Response> {
  const { headers } = request;
  const version = headers.get("mcp-protocol-version");
  const isPlain =
    (version === null || SUPPORTED_PROTOCOL_VERSIONS.includes(version)) &&
    isJsonContentType(headers.get("content-type")) &&
    classifyInboundRequest({ httpMethod: "POST", protocolVersionHeader: version ?? undefined, body }).kind === "legacy";
  if (!isPlain) {
    servers.set(request, server);
    return handler.fetch(request, { parsedBody: body });
  }
  const transport = new PerRequestHTTPServerTransport({ classification: { era: "legacy" } });
  await server.connect(transport);
  return transport.handleMessage(body as Parameters<typeof transport.handleMessage>[0]);
}
