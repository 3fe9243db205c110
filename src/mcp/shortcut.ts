import type { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { parsedOrSame } from "../inbox/arguments.ts";
import { NEVER_CANCELLED, toolCallIn } from "./quick-call.ts";
import type { ToolSet } from "./server.ts";

/** A request's metadata has keys like this only in the protocol's revisions that have no handshake. */
const ENVELOPE = "io.modelcontextprotocol/";
const NEWLINE = 10;

/** The stdio transport, answering quick calls itself once the handshake is done. */
export function withShortcut(sets: ToolSet[], server: () => Server | undefined): StdioServerTransport {
  const quick = new Map<unknown, ToolSet["tools"][number]>(
    sets.flatMap(({ tools }) => tools.filter((tool) => tool.isQuick).map((tool) => [tool.definition.name, tool])),
  );
  const transport = new StdioServerTransport();
  if (quick.size === 0) return transport;

  function answer(line: string): boolean {
    const call = toolCallIn(parsedOrSame(line));
    const tool = quick.get(call?.name);
    const client = server()?.getClientVersion()?.name;
    if (!call || !tool || client === undefined) return false;
    const { id, args, meta } = call;
    if (Object.keys(meta).some((key) => key.startsWith(ENVELOPE))) return false;
    tool
      .call(args, { client, meta, signal: NEVER_CANCELLED })
      .then((result) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, result })}\n`))
      .catch((error) => transport.onerror?.(error));
    return true;
  }

  // A line that comes in pieces is the SDK's to put together.
  const passOn = transport._ondata;
  let isMidLine = false;
  transport._ondata = (chunk) => {
    const wasMidLine = isMidLine;
    isMidLine = chunk.at(-1) !== NEWLINE;
    if (wasMidLine || isMidLine) return passOn(chunk);
    for (const line of chunk.toString().split("\n")) if (line && !answer(line)) passOn(Buffer.from(`${line}\n`));
  };
  return transport;
}
