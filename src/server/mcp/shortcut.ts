import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import { NEVER_CANCELLED, toolCallIn } from "../../mcp/quick-call.ts";
import type { ToolSet } from "../../mcp/server.ts";
import type { Exchange } from "../context.ts";

/** The one revision without a handshake that this file knows. A later one goes to the SDK. */
const NEWEST = "2026-07-28";

const ENVELOPE = z.object({
  [PROTOCOL_VERSION_META_KEY]: z.literal(NEWEST),
  [CLIENT_INFO_META_KEY]: z.object({ name: z.string(), version: z.string() }),
  [CLIENT_CAPABILITIES_META_KEY]: z.object({}),
});

/** Answers a quick call over HTTP, where the SDK would make a whole server for it. */
export async function shortcut(
  c: Exchange,
  tool: ToolSet["tools"][number],
  body: unknown,
): Promise<Response | undefined> {
  const { headers } = c.env.incoming;
  const call = tool.isQuick && headers["content-type"] === "application/json" && toolCallIn(body);
  if (!call) return undefined;
  const { id, args, meta } = call;
  const version = headers["mcp-protocol-version"];
  const isSound =
    version === NEWEST
      ? headers["mcp-method"] === "tools/call" &&
        headers["mcp-name"] === tool.definition.name &&
        ENVELOPE.safeParse(meta).success
      : SUPPORTED_PROTOCOL_VERSIONS.includes(String(version)) && !(PROTOCOL_VERSION_META_KEY in meta);
  if (!isSound) return undefined;

  const result = await tool.call(args, { client: undefined, meta, signal: NEVER_CANCELLED });
  const serverInfo = { name: "agent-inbox", version: c.var.server.installation.version };
  const stamp = version === NEWEST && { resultType: "complete", _meta: { [SERVER_INFO_META_KEY]: serverInfo } };
  return c.json({ jsonrpc: "2.0", id, result: { ...result, ...stamp } });
}
