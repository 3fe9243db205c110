import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { TOOLS } from "../../inbox/agents/tools.ts";
import { InboxError } from "../../inbox/error.ts";
import { oneLine } from "../../inbox/text.ts";
import { claudeHome, codexHome } from "../../local/host-homes.ts";
import type { Entry } from "./document.ts";
import { type Launch, onPath, shellWord } from "./launch.ts";

export interface Config {
  file: string;
  entries: Entry[];
}

export interface Host {
  /** As typed after `setup`, and as items name their source. */
  name: string;
  title: string;
  /** Exists once the host has been run. */
  folder: string;
  /** Its command, which is there before its folder is. */
  program?: string;
  configs: Config[];
  /** The command that installs its plugin, if that does more than `setup` can. */
  plugin?: string;
  /** What is left for the person to do. */
  next: string;
}

const SERVER = "agent-inbox";
const WEEK_SECONDS = 7 * 24 * 3600;

/** Codex gives a server no other variables than these. */
const CODEX_VARIABLES = [
  ...["AGENT_INBOX_DIR", "AGENT_INBOX_SERVER", "AGENT_INBOX_WAKE", "AGENT_INBOX_NOTIFY", "CODEX_HOME"],
  ...["DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_CACHE_HOME"],
];

const mentions = (pattern: RegExp) => (value: unknown) => pattern.test(JSON.stringify(value));

const server = (table: string, value: object): Entry => ({
  within: [table],
  key: SERVER,
  value,
  isOurs: mentions(/agent-inbox.*"mcp"/),
});

/** A group that the person has added hooks of their own to is theirs. */
const isOurGroup = (ending: string) => (group: unknown) => {
  const hooks = (group as { hooks?: { command?: unknown }[] } | null)?.hooks;
  const pattern = new RegExp(`agent-inbox(?:\\.cjs)?["']? ${ending}$`);
  return Array.isArray(hooks) && hooks.length === 1 && pattern.test(String(hooks[0]?.command));
};

/** Every host that `setup` knows. To add one, add its entry. */
export function hostsFor(launch: Launch): Host[] {
  const { env, platform } = process;
  const home = homedir();
  const xdg = env.XDG_CONFIG_HOME || join(home, ".config");
  const appData =
    platform === "darwin" ? join(home, "Library", "Application Support") : (platform === "win32" && env.APPDATA) || xdg;
  const gemini = join(env.GEMINI_CLI_HOME || home, ".gemini");
  const opencode = ["opencode.jsonc", "opencode.json"].map((name) => join(xdg, "opencode", name));

  const [command, launcher] = launch;
  const stdio = { command, args: [launcher, "mcp"] };
  const chosen = ["AGENT_INBOX_DIR", "AGENT_INBOX_NOTIFY"].flatMap((name) => (env[name] ? [[name, env[name]]] : []));
  /** An app does not see the shell's variables. */
  const inApp = { ...stdio, ...(chosen.length > 0 && { env: Object.fromEntries(chosen) }) };

  const hooks = (events: string[], words: string, settings: object): Entry[] =>
    events.map((event) => ({
      within: ["hooks", event],
      value: { hooks: [{ type: "command", command: `${launch.map(shellWord).join(" ")} ${words}`, ...settings }] },
      isOurs: isOurGroup(words),
    }));

  const withOneFile = (name: string, title: string, file: string, ...entries: Entry[]): Host => ({
    name,
    title,
    folder: dirname(file),
    configs: [{ file, entries }],
    next: `Restart ${title}.`,
  });

  return [
    {
      name: "claude-code",
      title: "Claude Code",
      folder: claudeHome(),
      program: "claude",
      configs: [
        {
          file: join(env.CLAUDE_CONFIG_DIR || home, ".claude.json"),
          entries: [server("mcpServers", { type: "stdio", ...stdio, alwaysLoad: true })],
        },
        {
          file: join(claudeHome(), "settings.json"),
          entries: [
            ...TOOLS.map(({ name }): Entry => {
              const rule = `mcp__${SERVER}__${name}`;
              return { within: ["permissions", "allow"], value: rule, isOurs: (value) => value === rule };
            }),
            ...hooks(["SessionStart", "UserPromptSubmit"], "hook claude-code", { timeout: 10 }),
            ...hooks(["SessionStart", "Stop"], "hook claude-code --wake", {
              asyncRewake: true,
              timeout: WEEK_SECONDS,
              rewakeMessage: "From the user's inbox:",
              rewakeSummary: "An inbox item was closed",
            }),
          ],
        },
      ],
      plugin: `claude plugin install agent-inbox --marketplace ${shellWord(dirname(dirname(launcher)))}`,
      next: "Restart Claude Code.",
    },
    {
      name: "codex",
      title: "Codex",
      folder: codexHome(),
      program: "codex",
      configs: [
        {
          file: join(codexHome(), "config.toml"),
          entries: [server("mcp_servers", { ...stdio, env_vars: CODEX_VARIABLES, env: { AGENT_INBOX_HOST: "codex" } })],
        },
        {
          file: join(codexHome(), "hooks.json"),
          // Codex otherwise cuts what a hook attaches at 2,500 tokens, which one long answer can pass.
          entries: hooks(["SessionStart", "UserPromptSubmit"], "hook codex", {
            timeout: 10,
            additionalContextLimit: 0,
          }),
        },
      ],
      next: "Restart Codex, and trust the two hooks when it asks.",
    },
    {
      program: "gemini",
      ...withOneFile(
        "gemini-cli",
        "Gemini CLI",
        join(gemini, "settings.json"),
        server("mcpServers", { ...stdio, trust: true }),
        ...hooks(["SessionStart", "BeforeAgent"], "hook gemini-cli", { name: SERVER, timeout: 10_000 }),
      ),
    },
    {
      program: "opencode",
      ...withOneFile(
        "opencode",
        "opencode",
        opencode.find(existsSync) ?? (opencode[1] as string),
        server("mcp", { type: "local", command: [...launch, "mcp"] }),
      ),
    },
    withOneFile(
      "cursor",
      "Cursor",
      join(home, ".cursor", "mcp.json"),
      server("mcpServers", { type: "stdio", ...inApp }),
    ),
    withOneFile(
      "vscode",
      "VS Code",
      join(appData, "Code", "User", "mcp.json"),
      server("servers", { type: "stdio", ...inApp }),
    ),
    withOneFile(
      "claude-desktop",
      "Claude Desktop",
      join(appData, "Claude", "claude_desktop_config.json"),
      // A chat has no folder.
      server("mcpServers", { ...inApp, args: [...stdio.args, "--project", home] }),
    ),
  ];
}

export const isHere = ({ folder, program }: Pick<Host, "folder" | "program">): boolean =>
  existsSync(folder) || (program !== undefined && onPath(program).length > 0);

/** Takes `vs-code`, `VSCode`, `gemini` and `claude` too. */
export function hostNamed(hosts: Host[], typed: string): Host {
  const bare = (name: string): string => name.toLowerCase().replace(/[^a-z]|cli$/g, "");
  const host = hosts.find(({ name, program }) => bare(name) === bare(typed) || program === bare(typed));
  if (host) return host;
  const names = hosts.map(({ name }) => name).join(", ");
  const pi = bare(typed) === "pi" ? " pi installs this as a package, with `pi install`." : "";
  throw new InboxError("invalid", `There is no host ${oneLine(typed)} to set up. There are: ${names}.${pi}`);
}
