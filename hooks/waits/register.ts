/** Connects the host's events to this conversation's record. With `AGENT_INBOX_WAITS=0` each hook only passes its event on. */
import type { EngineInterface, On } from "claude-code";
import type { ClaudeRequest } from "../../src/inbox/conversations/claude-code-request.ts";
import { type ConversationStore, NO_CONVERSATIONS } from "../../src/inbox/conversations/store.ts";
import { ignoreError } from "../../src/inbox/debug.ts";
import { conversationsOf } from "../conversation-store.ts";
import { holdHook } from "../hold.ts";
import { isHeadless } from "../session.ts";
import { createDialogs } from "./dialogs.ts";
import { countConfirmation, offerRequest } from "./permission.ts";
import { createStateReporter } from "./state.ts";
import { createSubagentCalls } from "./subagent-calls.ts";

/** Its parts use the `$` of the session's start, so their work belongs to no later hook and outlives them all. */
function createAdapter($: EngineInterface, store: ConversationStore) {
  const state = createStateReporter($, store, () => dialogs.lookIfDue());
  const dialogs = createDialogs($, state.record);
  const offer = (request: ClaudeRequest) => offerRequest($, dialogs, request);
  return { state, dialogs, offer, subagents: createSubagentCalls($, dialogs) };
}

/** Absent while waits are off. */
export let adapter: ReturnType<typeof createAdapter> | undefined;

export async function startAdapter($: EngineInterface): Promise<void> {
  const store = await conversationsOf($);
  if (store === NO_CONVERSATIONS) return;
  adapter = createAdapter($, store);
  void adapter.state.update();
}

function followState(on: On): void {
  on("session.state", (_, e, next) => {
    void adapter?.state.update();
    void adapter?.dialogs.look();
    return next(e);
  });

  on("classic.StopFailure", (_, e, next) => {
    if (e.agent_id === undefined) adapter?.state.turnFailed(e.error);
    return next(e);
  });

  on("command.run", { command: "rename" }, async (_, e, next) => {
    const result = await next(e);
    void adapter?.state.renamed();
    return result;
  });

  on("session.end", async (_, e, next) => {
    adapter?.dialogs.closeAll();
    await adapter?.state.end(e.sessionId, e.reason === "clear");
    return next(e);
  });
}

function followDialogs(on: On): void {
  on("ui.render", { component: "Ask" }, (_, e, next) => {
    const { tool_use_id: callId, tool, input } = e.props;
    adapter?.dialogs.noteDrawn({ callId, tool, input });
    return next(e);
  });

  on("ui.render", { component: "AskUserQuestion" }, (_, e, next) => {
    const { tool_use_id: callId, tool, questions } = e.props;
    if (callId) adapter?.dialogs.noteDrawn({ callId, tool, input: { questions } });
    return next(e);
  });

  on("session.append", { door: "hook-context", message: { name: "hook_permission_decision" } }, (_, e, next) => {
    if (e.agentId === undefined) countConfirmation();
    return next(e);
  });

  on("classic.PermissionRequest", async ($, e, next) => {
    if (!adapter || (await isHeadless($))) return next(e);
    if (e.agent_id !== undefined) {
      const approval = adapter.subagents.takeApproval(e);
      if (approval) return { decision: approval };
      const result = await next(e);
      if (!result.decision) adapter.subagents.offer(e);
      return result;
    }
    const { reply, close } = adapter.offer(e);
    next.signal.addEventListener("abort", close);
    // The person's own hooks run meanwhile, and a decision of theirs counts as any other first answer.
    const beneath = next(e);
    const first = Promise.race([reply, beneath.then(({ decision }) => (decision ? undefined : reply))]);
    const decision = await holdHook($, first, () => next.budget.remainingMs).catch(ignoreError("wait for an answer"));
    next.signal.removeEventListener("abort", close);
    if (decision) return { decision };
    close();
    return beneath;
  });
}

/**
 * These two match subagents' calls only, so the main conversation's calls never wait for the mod. Call it once the adapter
 * has started, so that with waits off no subagent's call does either.
 */
export function followSubagents(on: On): void {
  on("tool.call", { agentId: /./ }, (_, e, next) => {
    const { tool, tool_use_id: id, agentId, requestMeta, ...input } = e;
    return adapter && id && agentId ? adapter.subagents.hold({ id, agentId, tool, input }, () => next(e)) : next(e);
  });

  on("tool.run", { agentId: /./ }, (_, e, next) => {
    const refusal = e.tool_use_id && adapter?.subagents.refuseRun(e.tool_use_id);
    return refusal ? { deny: refusal } : next(e);
  });
}

export function followWaits(on: On): void {
  followState(on);
  followDialogs(on);
}
