import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Agent } from "../inbox/actor.ts";
import type { Memory } from "../inbox/courier.ts";
import { markedAgent } from "../local/marker.ts";
import { locateFolder, openLocalStore } from "../local/store.ts";
import { inboxTools, type Visitor } from "./inbox-tools.ts";
import { createMcpServer, type Visit } from "./server.ts";

export interface StdioOptions {
  version: string;
  /** The project's folder, for hosts that start servers somewhere else. */
  folder?: string;
}

/** Serves until standard input closes. Nothing but the protocol may be written to standard output. */
export function serveOverStdio({ version, folder }: StdioOptions): void {
  const memory: Memory = {};
  const marked = markedAgent();
  const thisConnection = crypto.randomUUID();
  let store: Visitor["caller"]["store"] | undefined;

  async function identify({ client }: Visit): Promise<Visitor> {
    store ??= openLocalStore();
    const host = client ?? marked?.host ?? "mcp";
    // A marker may be inherited from an outer host, so it counts only when it is the client's own.
    const isMarked = marked?.host === host;
    const start = folder ?? ((isMarked && process.env.CLAUDE_PROJECT_DIR) || process.cwd());
    const { project, place } = await locateFolder(start);
    const actor: Agent = {
      role: "agent",
      host,
      conversation: (isMarked && marked.conversation) || thisConnection,
      ...place,
    };
    return { caller: { store, project, actor }, memory, canWake: false };
  }

  serveStdio(() => createMcpServer(version, [inboxTools(identify)]));
}
