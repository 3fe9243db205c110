import type { JSONRPCMessage, Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { isRecord } from "../inbox/arguments.ts";
import type { ToolSet } from "./server.ts";

/** A request's metadata has keys like this only in the protocol's revisions that have no handshake. */
const ENVELOPE = "io.modelcontextprotocol/";

/**
 * The stdio transport, answering calls of quick tools itself. The SDK's dispatch checks each message several times and
 * prepares to cancel it, which costs more than a whole send. A quick tool checks its own arguments, never waits and never
 * throws, so it needs none of that. Everything else, and any call before the handshake, goes to the SDK.
 */
export function withShortcut(sets: ToolSet[], server: () => Server | undefined): StdioServerTransport {
  const quick = new Map(
    sets.flatMap(({ tools }) => tools.filter((tool) => tool.isQuick).map((tool) => [tool.definition.name, tool])),
  );
  const { signal } = new AbortController();
  const transport = new StdioServerTransport();

  function answer(message: JSONRPCMessage): boolean {
    if (!("id" in message && "method" in message) || message.method !== "tools/call") return false;
    const { name, arguments: args = {}, _meta: meta = {} } = message.params ?? {};
    const tool = quick.get(name as string);
    const client = server()?.getClientVersion()?.name;
    if (!tool || !isRecord(args) || client === undefined || Object.keys(meta).some((key) => key.startsWith(ENVELOPE)))
      return false;
    tool
      .call(args, { client, meta, signal })
      .then((result) => transport.send({ jsonrpc: "2.0", id: message.id, result }))
      .catch((error) => transport.onerror?.(error));
    return true;
  }

  // The SDK sets its listener before it starts a transport.
  const start = transport.start.bind(transport);
  transport.start = () => {
    const dispatch = transport.onmessage;
    transport.onmessage = (message) => answer(message) || dispatch?.(message);
    return start();
  };
  return transport;
}
