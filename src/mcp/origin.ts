import { homedir } from "node:os";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Server } from "@modelcontextprotocol/server";
import { SECOND } from "../inbox/limits.ts";
import { slips } from "../local/conversations.ts";
import { isAttendedClaudeCode, markedAgent } from "../local/marker.ts";
import type { RequestContext as Visit } from "./server.ts";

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

const ROOTS_MS = 2 * SECOND;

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

/** Editors start a user's servers in the home folder, and name the workspace only when asked. */
async function workspaceOf(server: Server): Promise<string> {
  const here = process.cwd();
  const asked = server.getClientCapabilities()?.roots && server.listRoots(undefined, { timeout: ROOTS_MS });
  const roots = (await asked?.then(({ roots }) => roots.map(({ uri }) => fileURLToPath(uri))).catch(() => [])) ?? [];
  if (roots.some((root) => join(here, sep).startsWith(join(root, sep)))) return here;
  return roots[0] ?? (here === sep ? homedir() : here);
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
  const folder = (marked?.host === "claude-code" && process.env.CLAUDE_PROJECT_DIR) || (await workspaceOf(server));
  return { host, conversation: marked?.conversation, folder };
}
