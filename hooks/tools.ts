import type { EngineInterface, On } from "claude-code";
import { TOOLS } from "../src/inbox/agents/tools.ts";
import { messageOf } from "../src/inbox/error.ts";
import { refresh } from "./refresh.ts";
import { agentCaller, relocate, session } from "./session.ts";

export const OUR_TOOLS = /^mcp__agent-inbox__(?:flag_for_user|resolve_user_item)$/;

export async function registerTools($: EngineInterface): Promise<void> {
  for (const { name, description, inputSchema } of TOOLS) {
    await $.tool.register({ name, description, inputSchema: { ...inputSchema }, isDeferred: false });
  }
}

export function serveTools(on: On): void {
  // Ours alone: a hook on every tool gets in the way of subagents.
  on("tool.call", { tool: OUR_TOOLS }, async ($, e, next) => {
    const tool = TOOLS.find(({ name }) => e.tool.endsWith(`__${name}`));
    if (!tool) return next(e);
    // The model's arguments arrive flat on the event, beside the host's own keys.
    const { tool: _, tool_use_id, agentId, requestMeta, ...args } = e;
    try {
      await relocate($);
      const caller = await agentCaller($, e.agentId);
      const { text, delivery } = await tool.run(args, {
        caller,
        deliveryState: session.deliveryState,
        canWake: session.canWake,
      });
      // The conversation's own change shows with its result, ahead of any poll that is under way.
      session.inbox = await caller.store.read(caller.project).catch(() => session.inbox);
      $.ui.invalidate("ui.render");
      // A subagent's result never reaches the conversation that is owed the outcome.
      await delivery?.settle(e.agentId === undefined).catch(() => undefined);
      return { result: text };
    } catch (error) {
      return { deny: messageOf(error) };
    } finally {
      void refresh($);
    }
  });
}
