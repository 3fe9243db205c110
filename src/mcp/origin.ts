import { fileURLToPath } from "node:url";
import type { Server } from "@modelcontextprotocol/server";
import { slips } from "../local/conversations.ts";
import { isAttendedClaudeCode, markedAgent } from "../local/marker.ts";
import type { RequestContext as Visit } from "./server.ts";
import { workspaceFolder } from "./workspace-folder.ts";

/** Where a request comes from, as far as its host lets on. */
export interface Origin {
  host: string;
  folder: string;
  conversation?: string;
  subagent?: string;
  /** Something will start a turn when the answer comes. */
  isWakeable?: boolean;
  /** Codex's own program. */
  executable?: string;
}

interface CodexMeta {
  threadId?: string;
  "codex/sandbox-state-meta"?: { sandboxCwd?: string };
  "codex/sandbox-launcher"?: { codexExecutable?: string };
  "x-codex-turn-metadata"?: { workspaces?: object; session_id?: string; thread_source?: string; turn_trigger?: string };
}

const HOSTS_BY_CLIENT = new Map([
  ["codex-mcp-client", "codex"],
  ["gemini-cli-mcp-client", "gemini-cli"],
  ["cursor-vscode", "cursor"],
  ["Visual Studio Code", "vscode"],
  ["claude-ai", "claude-desktop"],
]);

const hostOf = ({ client }: Visit): string =>
  HOSTS_BY_CLIENT.get(client ?? "") ?? client ?? markedAgent()?.host ?? "mcp";

/** One server has many threads in many folders, so every call says which. */
function codexOrigin(meta: CodexMeta): Origin {
  const turn = meta["x-codex-turn-metadata"];
  const url = meta["codex/sandbox-state-meta"]?.sandboxCwd;
  const named = url?.startsWith("file:") ? fileURLToPath(url) : (url ?? Object.keys(turn?.workspaces ?? {})[0]);
  // A subagent is gone by the time that the answer comes.
  const parent = turn?.thread_source === "subagent" ? turn.session_id : undefined;
  return {
    host: "codex",
    folder: named ?? process.cwd(),
    conversation: parent ?? meta.threadId,
    subagent: parent && meta.threadId,
    isWakeable: meta.threadId !== undefined && turn?.turn_trigger !== "exec",
    executable: meta["codex/sandbox-launcher"]?.codexExecutable,
  };
}

export async function originOf(visit: Visit, server: Server): Promise<Origin> {
  const host = hostOf(visit);
  if (host === "codex") return codexOrigin(visit.meta);
  // The host's hooks know of /clear and /resume. This process's environment is as old as the process.
  const [seated] = Object.entries((await slips.seat({ host, pid: process.ppid }).read()) ?? {});
  if (seated) {
    const [conversation, folder] = seated;
    return { host, conversation, folder, isWakeable: host === "claude-code" && isAttendedClaudeCode() };
  }
  // A marker may be inherited from an outer host, so it counts only when it is the client's own.
  const marked = markedAgent()?.host === host ? markedAgent() : undefined;
  const folder = (marked?.host === "claude-code" && process.env.CLAUDE_PROJECT_DIR) || (await workspaceFolder(server));
  return { host, conversation: marked?.conversation, folder };
}
