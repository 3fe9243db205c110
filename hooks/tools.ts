/** Registers the inbox's tools with Claude Code, and runs their calls. */
import type { EngineInterface, On } from "claude-code";
import { settleQuietly } from "../src/inbox/agents/delivery.ts";
import { TOOLS } from "../src/inbox/agents/tools.ts";
import { ignoreError } from "../src/inbox/debug.ts";
import { messageOf } from "../src/inbox/error.ts";
import { refresh } from "./refresh.ts";
import { agentCaller, relocate, session } from "./session.ts";

export const OUR_TOOLS = /^mcp__agent-inbox__(?:flag_for_user|resolve_user_item)$/;

/** What the transcript shows in place of a result, by the id of its call. The host keeps only the text itself. */
export const resultSummaries = new Map<string, string>();

export async function registerTools($: EngineInterface): Promise<void> {
  for (const { name, description, inputSchema } of TOOLS) {
    await $.tool.register({ name, description, inputSchema: { ...inputSchema }, isDeferred: false });
  }
}

export function serveTools(on: On): void {
  // Only our own tools are matched, because a handler on every tool breaks subagents.
  on("tool.call", { tool: OUR_TOOLS }, async ($, e, next) => {
    const tool = TOOLS.find(({ name }) => e.tool.endsWith(`__${name}`));
    if (!tool) return next(e);
    // The model's arguments arrive flat on the event, beside the host's own keys.
    const { tool: _, tool_use_id, agentId, requestMeta, ...args } = e;
    try {
      await relocate($);
      const caller = await agentCaller($, e.agentId);
      const { text, summary, delivery } = await tool.run(args, {
        caller,
        deliveryState: session.deliveryState,
        canWake: session.canWake,
      });
      // The conversation's own change shows with its result, ahead of any poll that is under way.
      session.inbox = (await caller.store.read(caller.project).catch(ignoreError("read the list"))) ?? session.inbox;
      $.ui.invalidate("ui.render");
      // A subagent's result never reaches the conversation that is owed the outcome.
      await settleQuietly(delivery, e.agentId === undefined);
      if (summary && tool_use_id) resultSummaries.set(tool_use_id, summary);
      return { result: text };
    } catch (error) {
      return { deny: messageOf(error) };
    } finally {
      void refresh($);
    }
  });
}
