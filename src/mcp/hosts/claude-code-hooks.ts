/** Claude Code's command hooks, for where mods are off. */
import { join } from "node:path";
import { claudeHome } from "../../local/host-homes.ts";
import { finishedHook, type HostHooks, START_HOOK, textOf } from "./host-hooks.ts";

export const CLAUDE_CODE_HOOKS: HostHooks = {
  file: () => join(claudeHome(), "settings.json"),
  events: {
    SessionStart: { ...START_HOOK, report: ({ fields }) => ({ title: textOf(fields.session_title) }) },
    UserPromptSubmit: {
      kind: "prompt",
      report: ({ fields, prompt }) => ({ state: "working", title: textOf(fields.session_title), firstPrompt: prompt }),
    },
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
