import {
  classifyInboundRequest,
  createMcpHandler,
  isJsonContentType,
  PerRequestHTTPServerTransport,
  type Server,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";

/** Passes one HTTP request to the MCP SDK, in whichever revision of the protocol it uses. */

const servers = new WeakMap<Request, Server>();
const handler = createMcpHandler(({ requestInfo }) => servers.get(requestInfo as Request) as Server);

/**
 * Has `server` respond to one request. The SDK's handler would open an event stream at once for every client of the
 * 2025 revisions. Their requests therefore go straight to the transport that it uses for newer clients, so that in all
 * revisions the response begins only when the tool has a result.
 */
export async function handleMcpRequest(server: Server, request: Request, body: unknown): Promise<Response> {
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
