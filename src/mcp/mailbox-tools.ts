import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { runChecked } from "../arguments/check.ts";
import { jsonSchemaOf } from "../arguments/json-schema.ts";
import type { Arguments } from "../inbox/arguments.ts";
import { InboxError, messageOf } from "../inbox/error.ts";
import type { Mailbox } from "../mailbox/context.ts";
import { GUIDE } from "../mailbox/guide.ts";
import { MAILBOX_LIMITS } from "../mailbox/limits.ts";
import { MAILBOX_TOOLS, type MailboxToolName, REQUEST_TIMEOUT_SECONDS } from "../mailbox/tools.ts";
import { maxWaitSecondsFor } from "./hosts/table.ts";
import type { RequestContext, ToolSet } from "./server.ts";

/** Turns the mailbox's tools into an MCP tool set, for any transport. */

/**
 * Returns a tool's hints. Codex asks the person before a call, unless it is read-only, or neither destructive nor
 * open-world.
 */
function annotationsOf(tool: (typeof MAILBOX_TOOLS)[MailboxToolName]): Tool["annotations"] {
  if (tool.access === "read") return { readOnlyHint: true };
  return "isDestructive" in tool ? { destructiveHint: true } : { destructiveHint: false, openWorldHint: false };
}

function resultOf(result: object): CallToolResult {
  const content = [{ type: "text" as const, text: JSON.stringify(result) }];
  return { content, structuredContent: result as Record<string, unknown>, isError: "error" in result || undefined };
}

/** Runs `work` and returns its value as a tool result. An error becomes a result with an `error` key. */
export const asResult = (work: () => Promise<object>): Promise<CallToolResult> =>
  work().then(resultOf, (error) => {
    const { code, details }: Partial<InboxError> = error instanceof InboxError ? error : {};
    return resultOf({ error: messageOf(error), code, details });
  });

/** The mailbox's tools. Those that change nothing have `readOnlyHint`. The database's code loads with the first call. */
export function mailboxTools(identify: (request: RequestContext) => Promise<Mailbox>): ToolSet {
  let calls: typeof import("../mailbox/calls.ts") | undefined;
  return mailboxToolsOver(async (name, args, request) => {
    calls ??= await import("../mailbox/calls.ts");
    return calls.call({ ...(await identify(request)), signal: request.signal }, name, args);
  });
}

/** Shortens a wait to end before the client's time-out. An invalid value is left for the tool to refuse. */
function withinClientTimeout(name: string, args: Arguments, { client }: RequestContext): Arguments {
  const isRequest = name === "msg_request";
  const key = isRequest ? "timeout_seconds" : "wait_seconds";
  const seconds = Number(args[key] ?? (isRequest ? REQUEST_TIMEOUT_SECONDS : 0));
  const most = maxWaitSecondsFor(client);
  return seconds > most && seconds <= MAILBOX_LIMITS.waitSeconds ? { ...args, [key]: most } : args;
}

/** The mailbox's tools, with `run` to carry out each call. */
export function mailboxToolsOver(
  run: (name: MailboxToolName, args: Arguments, request: RequestContext) => Promise<object>,
): ToolSet {
  return {
    tools: Object.entries(MAILBOX_TOOLS).map(([name, tool]) => ({
      definition: {
        name,
        description: tool.description,
        inputSchema: jsonSchemaOf(tool.shape) as Tool["inputSchema"],
        annotations: annotationsOf(tool),
      },
      isQuick: !("wait_seconds" in tool.shape.shape || "timeout_seconds" in tool.shape.shape),
      call: (args, request) =>
        asResult(() =>
          runChecked(tool.shape, args, () =>
            run(name as MailboxToolName, withinClientTimeout(name, args, request), request),
          ),
        ),
    })),
    prompts: [{ definition: { name: "mailbox_guide", description: "How to work with other agents" }, text: GUIDE }],
  };
}
