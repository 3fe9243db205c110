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
 * Has `server` answer one request, in any revision of the protocol. The SDK's handler would open an event stream for
 * every client of the 2025 revisions, before there is anything to say. Their requests go straight to the transport that
 * it uses for newer clients, so that in all revisions the response comes when the tool has spoken.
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
