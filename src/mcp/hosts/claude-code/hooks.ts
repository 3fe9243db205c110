/** Claude Code's command hooks, for where mods are off. */
import { join } from "node:path";
import { claudeHome } from "../../../local/host-homes.ts";
import { isAttendedClaudeCode } from "../../../local/marker.ts";
import { finishedHook, type HostHooks, START_HOOK, textOf } from "../host-hooks.ts";
import { writableFolders } from "./writable-folders.ts";

export const CLAUDE_CODE_HOOKS: HostHooks = {
  file: () => join(claudeHome(), "settings.json"),
  identity: () => ({ canTell: isAttendedClaudeCode(), canStop: false }),
  writableFolders,
  // The mod's record is the only other kind.
  isKeptElsewhere: (record) => record !== undefined && !record.isFromHooks && !/gone|unknown/.test(record.state),
  watch: async (...args) => (await import("./watcher.ts")).watchClaudeCode(...args),
  events: {
    SessionStart: { ...START_HOOK, report: ({ fields }) => ({ title: textOf(fields.session_title) }) },
    UserPromptSubmit: {
      kind: "prompt",
      report: ({ fields, prompt }) => ({ state: "working", title: textOf(fields.session_title), firstPrompt: prompt }),
    },
    PermissionRequest: {
      kind: "request",
      run: async (...args) => (await import("./request-hook.ts")).onRequest(...args),
    },
    DirectoryAdded: { kind: "other", report: () => ({}), addedFolder: ({ fields }) => textOf(fields.directory) },
    Stop: finishedHook("last_assistant_message"),
    StopFailure: {
      kind: "turn-end",
      report: ({ fields }) => ({
        state: "failed",
        failure: textOf(fields.last_assistant_message) ?? textOf(fields.error),
      }),
    },
    Interrupt: { kind: "turn-end", report: () => ({ state: "idle" }) },
    SessionEnd: { kind: "exit" },
  },
};
