/** Codex's command hooks. The plugin's are in .codex-plugin/hooks.json, which must name the same events. */
import { join } from "node:path";
import { codexHome } from "../../local/host-homes.ts";
import { type HostHooks, PROMPT_HOOK, START_HOOK } from "./host-hooks.ts";

export const CODEX_HOOKS: HostHooks = {
  file: () => join(codexHome(), "hooks.json"),
  events: { SessionStart: START_HOOK, UserPromptSubmit: PROMPT_HOOK },
};
