/** Reads from the end of a Codex transcript what its hooks do not say: the sandbox, a failure, a plan, and open calls. */
import { debugError } from "../../../inbox/debug.ts";
import { timeOf } from "../../../inbox/item.ts";
import { readLines } from "../transcript.ts";
import type { Sandbox } from "./protocol.ts";

interface SandboxPolicy {
  type: string;
  writable_roots?: string[];
  exclude_slash_tmp?: boolean;
  exclude_tmpdir_env_var?: boolean;
}

interface Payload {
  type?: string;
  call_id?: string;
  turn_attribution?: { turn_trigger?: string };
  sandbox_policy?: SandboxPolicy;
  approvals_reviewer?: string;
  item?: { type: string; text?: string };
  error?: { message?: string } | null;
  last_agent_message?: string | null;
}

/** The latest turn. Its start, and so its settings, are missing once it has written a great deal. */
export interface TranscriptTurn {
  sandbox?: Sandbox;
  /** It is a run of `codex exec`. */
  isHeadless?: boolean;
  /** A model, and not the person, decides its approvals. */
  isAutoReviewed?: boolean;
  plan?: string;
  end?: { at: number; isInterrupted: boolean; failure?: string; lastMessage?: string };
  /** The latest time at which every tool call so far had its result. No dialog from before then is still open. */
  settledAt: number;
}

const SANDBOX_TYPES: Record<string, string> = { "read-only": "readOnly", "workspace-write": "workspaceWrite" };

const sandboxOf = (policy: SandboxPolicy): Sandbox => ({
  type: SANDBOX_TYPES[policy.type] ?? policy.type,
  writableRoots: policy.writable_roots,
  excludeSlashTmp: policy.exclude_slash_tmp,
  excludeTmpdirEnvVar: policy.exclude_tmpdir_env_var,
});

function parseLine(line: string): { timestamp: string; payload?: Payload } | undefined {
  try {
    return line.startsWith('{"timestamp"') ? JSON.parse(line) : undefined;
  } catch (error) {
    return debugError("read a line of Codex's transcript", error);
  }
}

export function readLatestTurn(path: string | undefined): TranscriptTurn {
  const text = path === undefined ? "" : readLines(path).text;
  const start = text.lastIndexOf("\n", text.lastIndexOf('"payload":{"type":"task_started"')) + 1;
  const turn: TranscriptTurn = { settledAt: 0 };
  const openCalls = new Set<string>();
  for (const line of text.slice(start).split("\n")) {
    const { timestamp, payload = {} } = parseLine(line) ?? {};
    const { type = "", call_id: call, sandbox_policy: policy, item } = payload;
    if (type === "task_started") turn.isHeadless = payload.turn_attribution?.turn_trigger === "exec";
    if (policy)
      [turn.sandbox, turn.isAutoReviewed] = [sandboxOf(policy), (payload.approvals_reviewer ?? "user") !== "user"];
    if (item?.type === "Plan") turn.plan = item.text;
    if (call && type.endsWith("_call")) openCalls.add(call);
    if (call && type.endsWith("_output") && openCalls.delete(call) && openCalls.size === 0)
      turn.settledAt = timeOf(timestamp);
    if (type === "task_complete" || type === "turn_aborted") {
      const [failure, lastMessage] = [payload.error?.message, payload.last_agent_message ?? undefined];
      turn.end = { at: timeOf(timestamp), isInterrupted: type === "turn_aborted", failure, lastMessage };
    }
  }
  return turn;
}
