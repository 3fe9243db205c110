/** Gemini CLI's command hooks. */
import { join } from "node:path";
import { geminiHome } from "../../local/host-homes.ts";
import { finishedHook, type HostHooks, PROMPT_HOOK, START_HOOK } from "./host-hooks.ts";

export const GEMINI_HOOKS: HostHooks = {
  file: () => join(geminiHome(), "settings.json"),
  events: {
    SessionStart: START_HOOK,
    BeforeAgent: PROMPT_HOOK,
    AfterAgent: finishedHook("prompt_response"),
    SessionEnd: { kind: "exit" },
  },
};
