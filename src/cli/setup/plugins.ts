/** Finds the copies of agent-inbox that hosts have installed as plugins, by reading the hosts' own records. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { claudeHome, codexHome } from "../../local/host-homes.ts";
import { readConfig } from "./config-file.ts";
import { isTable, valueAt } from "./document.ts";
import { isInstalled } from "./hosts.ts";
import { shellWord } from "./launch.ts";

/** An agent-inbox that a host has installed by its own means. */
export interface Plugin {
  /** jctosta/agent-inbox, which has the same name and the same files, and writes them without a lock. */
  isOriginal: boolean;
  uninstall: string;
}

const pairsAt = (file: string, key: string): [string, unknown][] => {
  const table = valueAt(readConfig(file), [key]);
  return isTable(table) ? Object.entries(table) : [];
};
const isNamedAsOurs = ([id]: [string, unknown]): boolean => id.startsWith("agent-inbox@");

/** Whether `folder` holds a release of this package. Every release declares the command; the original plugin has none. */
const isOurPackage = (folder: string): boolean =>
  valueAt(readConfig(join(folder, "package.json")), ["bin", "agent-inbox"]) !== undefined;

const holdsOriginal = (folder: string): boolean => existsSync(folder) && !isOurPackage(folder);

function inClaudeCode(): Plugin[] {
  const switches = new Map(pairsAt(join(claudeHome(), "settings.json"), "enabledPlugins"));
  return pairsAt(join(claudeHome(), "plugins", "installed_plugins.json"), "plugins")
    .filter((pair) => isNamedAsOurs(pair) && switches.get(pair[0]) !== false)
    .map(([id, installs]) => ({
      isOriginal: [installs].flat().some((install) => holdsOriginal(String(valueAt(install, ["installPath"])))),
      uninstall: `claude plugin uninstall ${shellWord(id)}`,
    }));
}

const inCodex = (): Plugin[] =>
  pairsAt(join(codexHome(), "config.toml"), "plugins")
    .filter((pair) => isNamedAsOurs(pair) && valueAt(pair[1], ["enabled"]) !== false)
    .map(([id]) => ({ isOriginal: false, uninstall: `codex plugin remove ${shellWord(id)}` }));

const piHome = (): string => process.env.PI_CODING_AGENT_DIR || join(homedir(), ".pi", "agent");

function inPi(): Plugin[] {
  const folder = piHome();
  return [valueAt(readConfig(join(folder, "settings.json")), ["packages"])]
    .flat()
    .map((each) => String(valueAt(each, ["source"]) ?? each))
    .filter(
      (source) => isOurPackage(resolve(folder, source)) || /[/:]agent-inbox(?:\.git)?\/?(?:[@#].*)?$/.test(source),
    )
    .map((source) => ({
      isOriginal: /[/:]jctosta\//.test(source) || holdsOriginal(resolve(folder, source)),
      // pi keeps a folder as seen from its own, and takes one as seen from the shell's.
      uninstall: `pi remove ${shellWord(source.startsWith(".") ? resolve(folder, source) : source)}`,
    }));
}

const FINDERS: Record<string, () => Plugin[]> = { "claude-code": inClaudeCode, codex: inCodex, pi: inPi };

export const pluginsIn = (host: string): Plugin[] => FINDERS[host]?.() ?? [];

export const hasOurPlugin = (host: string): boolean => pluginsIn(host).some(({ isOriginal }) => !isOriginal);

/** pi takes a package and no setup. This is the command that installs it, if pi is here without it. */
export const piInstallOf = (root: string): string | undefined =>
  isInstalled({ folder: piHome(), program: "pi" }) && inPi().length === 0 ? `pi install ${shellWord(root)}` : undefined;
