/** Reads what the host's events do not say: the conversation's title, its last words, and its tool calls. */
import type { EngineInterface, ToolUseSummary } from "claude-code";
import { ignoreError } from "../../src/inbox/debug.ts";

/** The host writes the title again as the transcript grows, to keep it near the end. */
const TAIL_BYTES = 64 * 1024;

async function titleInTranscript($: EngineInterface): Promise<string | undefined> {
  const { transcriptPath } = await $.session.info();
  if (!transcriptPath || !(await $.fs.exists(transcriptPath))) return undefined;
  const { size } = await $.fs.stat(transcriptPath);
  const lines = (await $.fs.read(transcriptPath, { offset: Math.max(0, size - TAIL_BYTES) })).split("\n");
  const last = (type: string) => lines.findLast((line) => line.startsWith(`{"type":"${type}"`));
  const { customTitle, aiTitle } = JSON.parse(last("custom-title") ?? last("ai-title") ?? "{}");
  return [customTitle, aiTitle].find((title) => typeof title === "string");
}

/** The name that the person gave the conversation, else the one that the host made up, if either. */
export function readTitle($: EngineInterface): Promise<string | undefined> {
  return titleInTranscript($).catch(ignoreError("read the conversation's title"));
}

async function lastRows($: EngineInterface, last: number, agentId?: string) {
  const rows = await $.session.messages({ last, agentId });
  return "deny" in rows ? [] : rows;
}

/** What the agent last said. After a failed turn, that is the host's account of the error. */
export async function readLastMessage($: EngineInterface): Promise<string | undefined> {
  return (await lastRows($, 8)).findLast(({ role, text }) => role === "assistant" && text)?.text;
}

/** Each call of one reply is a row, and so is each result. */
const ROWS_OF_A_STEP = 64;

/** The main conversation's latest tool calls, oldest first. */
export async function readToolCalls($: EngineInterface): Promise<ToolUseSummary[]> {
  return (await lastRows($, ROWS_OF_A_STEP)).flatMap(({ toolUses }) => toolUses);
}

export const hasEnded = ({ result, text }: ToolUseSummary): boolean => result !== undefined || text !== undefined;

export const hasCallEnded = (calls: readonly ToolUseSummary[], callId: string | undefined): boolean =>
  calls.some((call) => call.tool_use_id === callId && hasEnded(call));

/** Whether two inputs of a tool are equal, whatever the order of their keys. */
export function isSameInput(one: unknown, other: unknown): boolean {
  const sorted = (_: string, value: unknown) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify(one, sorted) === JSON.stringify(other, sorted);
}

/**
 * The call that a permission request is about, which the request does not name. The host asks in the order of the calls,
 * and may have filled in the input first, so with no equal input it is the only call of that tool.
 */
export function callAskedAbout<Call extends { tool: string; input: unknown }>(
  calls: readonly Call[],
  { tool_name, tool_input }: { tool_name: string; tool_input?: unknown },
): Call | undefined {
  const sameTool = calls.filter(({ tool }) => tool === tool_name);
  return sameTool.find(({ input }) => isSameInput(input, tool_input)) ?? (sameTool[1] ? undefined : sameTool[0]);
}
