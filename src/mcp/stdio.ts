/** Runs `agent-inbox mcp`: an MCP server on standard input and output. */
import type { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { ignoreError } from "../inbox/debug.ts";
import { relayConversations } from "../local/conversations.ts";
import { openStdioConnection } from "./hosts/stdio-connection.ts";
import { inboxTools } from "./inbox-tools.ts";
import { quickCallHandler } from "./quick-call.ts";
import { createMcpServer } from "./server.ts";
import { stdioTransport } from "./stdio-transport.ts";
import type { ToolSets } from "./tool-sets.ts";

export interface StdioOptions {
  version: string;
  /** The project's folder, for hosts that start servers somewhere else. */
  folder?: string;
  /** The tool sets that `--tools` named. The default is the inbox's. */
  sets?: ToolSets;
}

/** Serves until standard input closes. Nothing but the protocol may be written to standard output. */
export function serveOverStdio({ version, folder, sets }: StdioOptions): void {
  let server: Server;
  const connection = openStdioConnection(folder, () => server);
  const chosen = sets?.(connection) ?? [inboxTools(connection.identify)];
  process.stdin.once("end", connection.close);
  const relaying = relayConversations().catch(ignoreError("relay conversations"));
  for (const event of ["end", "close"]) process.stdin.once(event, async () => (await relaying)?.());
  serveStdio(
    () => {
      server = createMcpServer(version, chosen);
      return server;
    },
    { transport: stdioTransport(quickCallHandler(chosen, () => server?.getClientVersion()?.name)) },
  );
}
