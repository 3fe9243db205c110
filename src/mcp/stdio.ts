import type { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { inboxTools } from "./inbox-tools.ts";
import { openReception } from "./reception.ts";
import { createMcpServer } from "./server.ts";

export interface StdioOptions {
  version: string;
  /** The project's folder, for hosts that start servers somewhere else. */
  folder?: string;
}

/** Serves until standard input closes. Nothing but the protocol may be written to standard output. */
export function serveOverStdio({ version, folder }: StdioOptions): void {
  let server: Server;
  const { identify, close } = openReception(folder, () => server);
  process.stdin.once("end", close);
  serveStdio(() => {
    server = createMcpServer(version, [inboxTools(identify)]);
    return server;
  });
}
