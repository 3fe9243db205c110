/** Offers the tools for GitHub, Linear, Slack and Todoist as an MCP tool set. */
import type { Tool } from "@modelcontextprotocol/server";
import { runChecked } from "../arguments/check.ts";
import { jsonSchemaOf } from "../arguments/json-schema.ts";
import { ignoreError } from "../inbox/debug.ts";
import { MINUTE } from "../inbox/limits.ts";
import type { Installation } from "../local/installation.ts";
import type { localSources } from "../sources/local.ts";
import type { SourceCaller } from "../sources/tool-handlers.ts";
import { SOURCE_TOOLS, type SourceToolName } from "../sources/tools.ts";
import type { McpCaller } from "./inbox-tools.ts";
import type { RequestContext, ToolSet } from "./server.ts";

/** The write tools reach other people's systems, where some actions cannot be undone, so a host should ask first. */
const ANNOTATIONS = { read: { readOnlyHint: true }, write: { openWorldHint: true } };

/** The sources' tools. Those that change nothing have `readOnlyHint`. The database's code loads with the first call. */
export function sourceTools(identify: (request: RequestContext) => Promise<SourceCaller>): ToolSet {
  return {
    tools: Object.entries(SOURCE_TOOLS).map(([name, { access, description, shape }]) => ({
      definition: {
        name,
        description,
        inputSchema: jsonSchemaOf(shape) as Tool["inputSchema"],
        annotations: ANNOTATIONS[access],
      },
      async call(args, request) {
        const { callSourceTool } = await import("../sources/tool-handlers.ts");
        const result = await runChecked(shape, args, async () =>
          callSourceTool({ ...(await identify(request)), signal: request.signal }, name as SourceToolName, args),
        );
        return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: result };
      },
    })),
  };
}

/**
 * The tools for the one client on standard input, over this machine's database and inboxes. A connection that lasts
 * also syncs on a timer, so that its agent's items close themselves where no server runs.
 */
export function stdioSources(
  installation: Installation,
  identify: (request: RequestContext) => Promise<McpCaller>,
): ToolSet {
  let local: ReturnType<typeof localSources> | undefined;
  async function open() {
    const { localSources } = await import("../sources/local.ts");
    local ??= localSources(installation);
    return local;
  }

  async function startSyncing(): Promise<void> {
    const [{ storage, store, team }, { startSyncer }] = await Promise.all([open(), import("../sources/syncer.ts")]);
    if (!process.stdin.readable) return;
    process.stdin.once("end", startSyncer({ storage, team, inboxes: async () => store }).stop);
  }
  // A tool call reports wrong settings, so the timer need not.
  setTimeout(() => startSyncing().catch(ignoreError("start syncing the sources")), MINUTE).unref();

  return sourceTools(async (request) => {
    const itemCaller = async () => (await identify(request)).caller;
    return {
      context: await (await open()).context(),
      canWrite: true,
      itemCaller,
      actor: async () => (await itemCaller()).actor,
    };
  });
}
