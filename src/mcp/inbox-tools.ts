import type { CallToolResult } from "@modelcontextprotocol/server";
import { type AgentCaller, type DeliveryState, takeOutcomes } from "../inbox/agents/delivery.ts";
import { type Tool, WAITING_TOOLS } from "../inbox/agents/tools.ts";
import type { Arguments } from "../inbox/arguments.ts";
import { byUrgency, type Item, isOpen } from "../inbox/item.ts";
import { asAgentsSee } from "../inbox/rules/delivery.ts";
import type { LiveStore } from "../inbox/store.ts";
import { waitForClosing } from "../local/follow.ts";
import type { RequestContext, ToolSet } from "./server.ts";

/** The conversation behind a request. Each transport and host has its own way to know. */
export interface McpCaller {
  caller: AgentCaller & { store: LiveStore };
  deliveryState: DeliveryState;
  canWake: boolean;
}

/** Without the last two, Codex asks the person before every call. */
const ANNOTATIONS = { destructiveHint: false, openWorldHint: false };

/** An item as an agent may read it. Who waits for it, and under which conversation id, stays with us. */
export const withoutBookkeeping = ({ id, askers, rungAt, orderOffsetMs, ...shown }: Item) => shown;

export function inboxTools(identify: (request: RequestContext) => Promise<McpCaller>): ToolSet {
  async function call(tool: Tool, args: Arguments, request: RequestContext): Promise<CallToolResult> {
    const { caller, deliveryState, canWake } = await identify(request);
    const waitFor = (item: Item, ms: number) => waitForClosing(caller, item, ms, request.signal);
    const result = await tool.run(args, { caller, deliveryState, canWake, waitFor });
    // A host that cannot be woken hears of its other answers here. If that fails they stay owed, and the call stands.
    const others = await takeOutcomes(caller, deliveryState).catch(() => undefined);
    setImmediate(() => {
      for (const delivery of [result.delivery, others])
        delivery?.settle(!request.signal.aborted).catch(() => undefined);
    });
    const text = others ? `${result.text}\n${others.text}` : result.text;
    const { n, status, note, choice, closedBy, closedByTeammate } = result.item;
    // Some hosts show the model only the structured result, so the words go there too.
    return {
      content: [{ type: "text", text }],
      structuredContent: { n, status, note, choice, closedBy, closedByTeammate, message: text },
    };
  }

  async function openItems(request: RequestContext): Promise<string> {
    const { store, project } = (await identify(request)).caller;
    const items = (await store.read(project)).items.map((item) => asAgentsSee(item, Date.now()));
    return JSON.stringify(items.filter(isOpen).sort(byUrgency).map(withoutBookkeeping));
  }

  return {
    tools: WAITING_TOOLS.map((tool) => ({
      definition: {
        name: tool.name,
        description: tool.description,
        inputSchema: { ...tool.inputSchema },
        annotations: ANNOTATIONS,
      },
      call: (args, request) => call(tool, args, request),
    })),
    resources: [
      {
        definition: { uri: "inbox://open", name: "Open inbox items", mimeType: "application/json" },
        read: openItems,
      },
    ],
  };
}
