import type { Agent } from "../inbox/actor.ts";

/** The variables by which hosts mark the programs that their agents start. */
const MARKERS: { host: string; set: string[]; conversation?: string }[] = [
  { host: "claude-code", set: ["CLAUDECODE", "CLAUDE_CODE_SESSION_ID"], conversation: "CLAUDE_CODE_SESSION_ID" },
  { host: "codex", set: ["CODEX_THREAD_ID", "CODEX_SANDBOX", "CODEX_CI"], conversation: "CODEX_THREAD_ID" },
  { host: "pi", set: ["PI_CODING_AGENT"], conversation: "PI_SESSION_ID" },
  { host: "gemini-cli", set: ["GEMINI_CLI"] },
  { host: "opencode", set: ["OPENCODE"] },
  { host: "cursor", set: ["CURSOR_AGENT"] },
  { host: "agent", set: ["AI_AGENT"] },
];

/** The agent that this process runs under, if its environment says so. */
export function markedAgent(env = process.env): Agent | undefined {
  const marker = MARKERS.find(({ set }) => set.some((name) => env[name]));
  return marker && { role: "agent", host: marker.host, conversation: env[marker.conversation ?? ""] || undefined };
}

/** Claude Code ends after one turn when a script runs it, so nothing can wake it there. */
export const isAttendedClaudeCode = (env = process.env): boolean => env.CLAUDE_CODE_ENTRYPOINT !== "sdk-cli";
