/** Finds the folder that an MCP client works in, from the roots that it reports. */
import { homedir } from "node:os";
import { isAbsolute, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Server, StandardSchemaV1 } from "@modelcontextprotocol/server";
import { isRecord } from "../inbox/arguments.ts";
import { debugError } from "../inbox/debug.ts";
import { SECOND } from "../inbox/limits.ts";
import { currentFolder } from "../local/current-folder.ts";

const ROOTS_TIMEOUT_MS = 2 * SECOND;

/** Takes each root's `uri` as it comes. The SDK's own schema rejects the whole reply if one is not a `file://` URL. */
const ROOT_URIS: StandardSchemaV1<unknown, unknown[]> = {
  "~standard": {
    version: 1,
    vendor: "agent-inbox",
    validate: (reply) =>
      isRecord(reply) && Array.isArray(reply.roots)
        ? { value: reply.roots.filter(isRecord).map((root) => root.uri) }
        : { issues: [{ message: "The reply has no list of roots." }] },
  },
};

/** Each client's latest roots, so that one slow reply does not send a question to another project. */
const latestRoots = new WeakMap<Server, string[]>();

/** The folder that a root names, as a `file:` URL or as the plain path that Cursor sends. None if it is not local. */
function folderOfRoot(root: unknown): string | undefined {
  if (typeof root !== "string") return undefined;
  // Cursor on Windows puts a slash before the drive.
  if (isAbsolute(root)) return resolve(sep === "\\" ? root.replace(/^\/(?=[a-z]:)/i, "") : root);
  try {
    // A root has no query or fragment, so these characters are from a client that did not escape its path.
    return resolve(fileURLToPath(root.replace(/[?#]|%(?![\da-f]{2})/gi, encodeURIComponent)));
  } catch (error) {
    return debugError("read a root", error);
  }
}

const foldersOf = (roots: unknown[]): string[] => roots.flatMap((root) => folderOfRoot(root) ?? []);

/** The folders that the client has open. Cursor also names them in a variable, which serves when it cannot be asked. */
async function openFolders(server: Server): Promise<string[]> {
  if (server.getClientCapabilities()?.roots) {
    try {
      const uris = await server.request({ method: "roots/list" }, ROOT_URIS, { timeout: ROOTS_TIMEOUT_MS });
      latestRoots.set(server, foldersOf(uris));
    } catch (error) {
      debugError("ask for the client's roots", error);
    }
  }
  const roots = latestRoots.get(server) ?? [];
  return roots.length > 0 ? roots : foldersOf(process.env.WORKSPACE_FOLDER_PATHS?.split(/,(?=[\\/]|[a-z]:)/i) ?? []);
}

/**
 * The folder that an MCP client works in: the server's own if that is inside one of the client's roots, else the first
 * root. Editors start a user's servers in the home folder, and name the workspace only when asked.
 */
export async function workspaceFolder(server: Server): Promise<string> {
  const here = currentFolder();
  const roots = await openFolders(server);
  if (roots.some((root) => join(here, sep).startsWith(join(root, sep)))) return here;
  return roots[0] ?? (here === sep ? homedir() : here);
}
