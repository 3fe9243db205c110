/**
 * Reads a call's conversation and folder from Codex's metadata. One server handles many of each, so every call names
 * them.
 */
import { fileURLToPath } from "node:url";
import { currentFolder } from "../../../local/current-folder.ts";

/** Where a tool call comes from, as far as its host says. */
export interface CallOrigin {
  folder: string;
  conversation?: string;
  subagent?: string;
  /** Whether an answer will start a turn by itself. */
  isWakeable?: boolean;
  /** The path of Codex's own program. */
  executable?: string;
}

interface CodexMeta {
  threadId?: string;
  "codex/sandbox-state-meta"?: { sandboxCwd?: string };
  "codex/sandbox-launcher"?: { codexExecutable?: string };
  "x-codex-turn-metadata"?: { workspaces?: object; session_id?: string; thread_source?: string; turn_trigger?: string };
}

export function codexOrigin(meta: CodexMeta): CallOrigin {
  const turn = meta["x-codex-turn-metadata"];
  const url = meta["codex/sandbox-state-meta"]?.sandboxCwd;
  const named = url?.startsWith("file:") ? fileURLToPath(url) : (url ?? Object.keys(turn?.workspaces ?? {})[0]);
  // A subagent has ended by the time that the answer comes, so its parent is the asker.
  const parent = turn?.thread_source === "subagent" ? turn.session_id : undefined;
  return {
    folder: named ?? currentFolder(),
    conversation: parent ?? meta.threadId,
    subagent: parent && meta.threadId,
    isWakeable: meta.threadId !== undefined && turn?.turn_trigger !== "exec",
    executable: meta["codex/sandbox-launcher"]?.codexExecutable,
  };
}
