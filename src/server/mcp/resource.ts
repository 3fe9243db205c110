import { isLoopback } from "../address.ts";
import type { HttpContext, Server } from "../context.ts";

/** Describes the MCP endpoint as an OAuth protected resource: its URL, its audience check and its 401 challenge. */

export const MCP_PATH = "/api/mcp";
export const RESOURCE_METADATA_PATH = "/.well-known/oauth-protected-resource";

/**
 * Whether a URL has this server's origin. All three spellings of loopback count, because a client insists on the one
 * that it was given.
 */
const isOwn = ({ publicUrl }: Server, url: URL): boolean =>
  url.origin === publicUrl.origin ||
  (isLoopback(publicUrl) && isLoopback(url) && url.protocol === publicUrl.protocol && url.port === publicUrl.port);

/** Whether a token's audience is this server's MCP endpoint. The query only chooses a project and tools. */
export function isResource(server: Server, audience: string): boolean {
  const url = URL.parse(audience);
  return url !== null && isOwn(server, url) && url.pathname.replace(/\/$/, "") === server.prefix + MCP_PATH;
}

/** The public address of `path`, as this caller spells it. */
export function addressFor(c: HttpContext, path: string): string {
  const { server } = c.var;
  const asked = URL.parse(`${server.publicUrl.protocol}//${c.req.header("host")}`);
  return (asked && isOwn(server, asked) ? asked : server.publicUrl).origin + server.prefix + path;
}

/**
 * The MCP endpoint's path as the request spells it, with any slash at its end and its query. Claude's connectors
 * require the metadata's `resource` to equal the address that the user typed.
 */
export function endpointAsTyped(c: HttpContext): string {
  // A backslash would be an escape in the challenge's quoted string.
  return MCP_PATH + (c.req.path.endsWith("/") ? "/" : "") + new URL(c.req.url).search.replaceAll("\\", "%5C");
}

/** Sets the WWW-Authenticate header, which tells a client where to log in and for which scopes. */
export function challenge(c: HttpContext, error?: "invalid_token" | "insufficient_scope"): void {
  const where = `resource_metadata="${addressFor(c, RESOURCE_METADATA_PATH + endpointAsTyped(c))}", scope="read write"`;
  c.header("www-authenticate", `Bearer ${error ? `error="${error}", ` : ""}${where}`);
}
