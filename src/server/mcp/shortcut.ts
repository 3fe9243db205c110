import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import type { ToolSet } from "../../mcp/server.ts";
import type { Exchange } from "../context.ts";

/** The one revision without a handshake that this file knows. A later one goes to the SDK. */
const NEWEST = "2026-07-28";

const CALL = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.int(), z.string()]),
  params: z.object({ arguments: z.looseObject({}).default({}), _meta: z.looseObject({}).default({}) }),
});

const ENVELOPE = z.object({
  [PROTOCOL_VERSION_META_KEY]: z.literal(NEWEST),
  [CLIENT_INFO_META_KEY]: z.object({ name: z.string(), version: z.string() }),
  [CLIENT_CAPABILITIES_META_KEY]: z.object({}),
});

const { signal } = new AbortController();

/**
 * Answers a well-formed call of a quick tool, as src/mcp/shortcut.ts does for stdio: a server of the SDK's for each
 * request costs more than a whole send. Whatever is in any way unusual is left for the SDK to answer or refuse.
 */
export async function shortcut(
  c: Exchange,
  tool: ToolSet["tools"][number],
  body: unknown,
): Promise<Response | undefined> {
  const { headers } = c.env.incoming;
  const { data } = tool.isQuick && headers["content-type"] === "application/json" ? CALL.safeParse(body) : {};
  if (!data) return undefined;
  const { arguments: args, _meta: meta } = data.params;
  const version = headers["mcp-protocol-version"];
  const isSound =
    version === NEWEST
      ? headers["mcp-method"] === "tools/call" &&
        headers["mcp-name"] === tool.definition.name &&
        ENVELOPE.safeParse(meta).success
      : SUPPORTED_PROTOCOL_VERSIONS.includes(String(version)) && !(PROTOCOL_VERSION_META_KEY in meta);
  if (!isSound) return undefined;

  const result = await tool.call(args, { client: undefined, meta, signal });
  const serverInfo = { name: "agent-inbox", version: c.var.server.installation.version };
  const stamp = version === NEWEST && { resultType: "complete", _meta: { [SERVER_INFO_META_KEY]: serverInfo } };
  return c.json({ jsonrpc: "2.0", id: data.id, result: { ...result, ...stamp } });
}
