/** Shows a wait whose request no hook has heard: any under managed settings, a sandbox's, or an MCP server's form. */
import type { EngineInterface, SessionState, ToolUseSummary } from "claude-code";
import { promptRequestOf, readChangedFile } from "../../src/inbox/conversations/claude-code-request.ts";
import type { PromptRequest } from "../../src/inbox/conversations/prompt.ts";
import type { OpenPrompt } from "../../src/inbox/conversations/tracker.ts";
import { sandboxDisk } from "../disk.ts";
import type { OwnRecord } from "./record.ts";
import { hasCallEnded, hasEnded } from "./transcript.ts";

/** The dialog that the terminal has drawn. */
export interface DrawnDialog {
  callId: string;
  tool: string;
  input: unknown;
}

interface Wait {
  waitingFor: NonNullable<SessionState["waitingFor"]>;
  drawn: DrawnDialog | undefined;
  calls: readonly ToolUseSummary[];
}

const MANAGED = "Under managed settings, Claude Code takes no answer from a plugin.";
const NO_ROUTE = "Claude Code takes no answer to this from a plugin.";

/** The host may say that it waits a little before a hook hears the request, and a little after the dialog has closed. */
const HEARING_MS = 500;

const WAITS: Partial<Record<Wait["waitingFor"], Pick<PromptRequest, "kind" | "text">>> = {
  "permission prompt": { kind: "permission", text: "A permission prompt is open" },
  "sandbox request": { kind: "permission", text: "A sandboxed command asks for access" },
  "worker request": { kind: "permission", text: "A teammate asks for permission" },
  "goal proposal": { kind: "plan", text: "A goal is proposed" },
};
const OTHER_WAIT = { kind: "question", text: "A dialog asks for your input" } as const;

/** The call that the dialog is about: the one drawn, else the only one that has not ended, if its tool asks in this way. */
function callOf({ waitingFor, drawn, calls }: Wait): DrawnDialog | undefined {
  const isFitting = (tool: string): boolean =>
    waitingFor === (tool === "AskUserQuestion" ? "input needed" : "permission prompt");
  if (drawn && !hasCallEnded(calls, drawn.callId) && isFitting(drawn.tool)) return drawn;
  const [only, second] = calls.filter((call) => !hasEnded(call));
  return only && !second && isFitting(only.tool) ? { ...only, callId: only.tool_use_id } : undefined;
}

export function createUnanswerablePrompt($: EngineInterface, recordNow: () => Promise<OwnRecord | undefined>) {
  let shown: { key: string; prompt: OpenPrompt | undefined } | undefined;
  let waitingSince: number | undefined;

  async function requestFor({ waitingFor }: Wait, call: DrawnDialog | undefined): Promise<PromptRequest> {
    if (!call) return { ...(WAITS[waitingFor] ?? OTHER_WAIT), tool: waitingFor, format: "text" };
    const request = { tool_name: call.tool, tool_input: call.input, cwd: await $.session.cwd() };
    return promptRequestOf(request, await readChangedFile(sandboxDisk($), request));
  }

  return {
    /** Shows this wait in place of the last, or none. Resolves true if it is too soon to tell. Calls must not overlap. */
    async show(wait: Wait | undefined): Promise<boolean> {
      const call = wait && callOf(wait);
      const key = call?.callId ?? wait?.waitingFor;
      waitingSince = wait && (waitingSince ?? performance.now());
      if (key === shown?.key) return false;
      const before = shown;
      shown = undefined;
      try {
        if (!wait || !key) return false;
        const isManaged = Object.keys(await $.settings.read({ source: "policy" })).length > 0;
        if (!isManaged && performance.now() - (waitingSince ?? 0) < HEARING_MS) return true;
        const request = { ...(await requestFor(wait, call)), unanswerableReason: isManaged ? MANAGED : NO_ROUTE };
        shown = { key, prompt: (await recordNow())?.openPrompt(request) };
        return false;
      } finally {
        void before?.prompt?.close();
      }
    },
  };
}
