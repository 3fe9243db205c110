/** Finds the settings with which a person or an organisation has turned a host's command hooks off. */
import { join } from "node:path";
import { claudeHome, geminiHome } from "../../local/host-homes.ts";
import { readConfig } from "./config-file.ts";
import { valueAt } from "./config-format.ts";

const MANAGED_FOLDERS: Record<string, string> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** The file in which an organisation sets Claude Code's policy. It can also come from a server, which is not seen here. */
export const MANAGED_SETTINGS = join(MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code", "managed-settings.json");

type Switch = [host: string, file: string, setting: string, offValue: boolean];

const switches = (): Switch[] => [
  ["claude-code", join(claudeHome(), "settings.json"), "disableAllHooks", true],
  ["claude-code", MANAGED_SETTINGS, "disableAllHooks", true],
  ["claude-code", MANAGED_SETTINGS, "allowManagedHooksOnly", true],
  ["gemini-cli", join(geminiHome(), "settings.json"), "hooksConfig.enabled", false],
];

/** Why the host runs none of our hooks, as a sentence, if a setting says so. */
export function whyHooksAreOff(host: string): string | undefined {
  const found = switches().find(
    ([name, file, setting, offValue]) => name === host && valueAt(readConfig(file), setting.split(".")) === offValue,
  );
  return found && `${found[2]} in ${found[1]} turns its hooks off, so it gets no note and its waits are not shown.`;
}
