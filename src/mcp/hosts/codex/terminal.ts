/**
 * Finds the terminal that shows one of the daemon's threads. The daemon does not name it, and its own `TMUX_PANE` is that
 * of whichever terminal started it. But each terminal serves its threads some tools on a port of its own, and the
 * process that listens there is the terminal.
 */
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { promisify } from "node:util";
import type { ProcessIdentity, TmuxPane } from "../../../inbox/conversations/conversation.ts";
import { tmuxPaneOf } from "../../../inbox/conversations/identity.ts";
import { ignoreError } from "../../../inbox/debug.ts";
import { SECOND } from "../../../inbox/limits.ts";
import { localProcesses } from "../../../local/conversations.ts";
import type { Daemon } from "./daemon.ts";

export interface CodexTerminal {
  process: ProcessIdentity;
  tmux?: TmuxPane;
  /** A file that Codex deletes as it quits, and that stays if it is killed. */
  lockFile?: string;
}

/** How one operating system tells about processes. */
interface ProcessTable {
  listenerOn(port: number): Promise<number | undefined>;
  /** The Codex process with this word in its command. */
  startedWith(word: string): Promise<number | undefined>;
  openFiles(pid: number): Promise<string[]>;
  /** As `NAME=value`. */
  environment(pid: number): Promise<string[]>;
}

/** Processes end and files close while we look at them, and other users' cannot be read. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const readProc = (path: string): string => orNothing(() => readFileSync(`/proc/${path}`, "utf8")) ?? "";

const codexPids = (): number[] =>
  readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && readProc(`${name}/comm`).startsWith("codex"))
    .map(Number);

const linkedFiles = (pid: number): string[] =>
  (orNothing(() => readdirSync(`/proc/${pid}/fd`)) ?? []).map(
    (fd) => orNothing(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? "",
  );

const PROC: ProcessTable = {
  async listenerOn(port) {
    const address = `0100007F:${port.toString(16).toUpperCase().padStart(4, "0")}`;
    const rows = readProc("net/tcp").split("\n");
    // The columns are: number, local address, remote address, state (0A is listening), five more, and the inode.
    const row = rows.map((line) => line.trim().split(/\s+/)).find((cells) => cells[1] === address && cells[3] === "0A");
    return row && codexPids().find((pid) => linkedFiles(pid).includes(`socket:[${row[9]}]`));
  },
  startedWith: async (word) => codexPids().find((pid) => readProc(`${pid}/cmdline`).split("\0").includes(word)),
  openFiles: async (pid) => linkedFiles(pid),
  environment: async (pid) => readProc(`${pid}/environ`).split("\0"),
};

/** These programs exit with 1 when they find nothing. */
async function outputLines(program: string, ...args: string[]): Promise<string[]> {
  const run = promisify(execFile)(program, args, { timeout: 2 * SECOND });
  return (await run.catch(ignoreError(`run ${program}`)))?.stdout.split("\n") ?? [];
}

/** For macOS. */
const LSOF_AND_PS: ProcessTable = {
  async listenerOn(port) {
    const [pid] = await outputLines("lsof", "-nP", "-t", "-a", "-c", "codex", `-iTCP:${port}`, "-sTCP:LISTEN");
    return Number(pid) || undefined;
  },
  async startedWith(word) {
    const rows = (await outputLines("ps", "axww", "-o", "pid=,command=")).map((line) => line.trim().split(/\s+/));
    return (
      Number(rows.find(([, program, ...args]) => program?.endsWith("codex") && args.includes(word))?.[0]) || undefined
    );
  },
  openFiles: async (pid) => (await outputLines("lsof", "-nP", "-Fn", "-p", `${pid}`)).map((line) => line.slice(1)),
  environment: async (pid) => (await outputLines("ps", "eww", "-o", "command=", "-p", `${pid}`)).join(" ").split(" "),
};

/** Nothing for a thread of another client, such as an editor. `not-found` if it has had a terminal, which may have gone. */
export async function findTerminal(daemon: Daemon, threadId: string): Promise<CodexTerminal | "not-found" | undefined> {
  const servers = await daemon
    .call("mcpServerStatus/list", { threadId, serverName: "codex_tui", detail: "toolsAndAuthOnly" })
    .catch(ignoreError("ask for a Codex terminal's port"));
  const port = Number(/^http:\/\/127\.0\.0\.1:(\d+)$/.exec(servers?.data[0]?.httpOrigin ?? "")?.[1]);
  if (!port) return undefined;
  const table = existsSync("/proc/net/tcp") ? PROC : LSOF_AND_PS;
  // A thread that is resumed in the middle of a turn keeps the port of the terminal before.
  const pid = (await table.listenerOn(port)) ?? (await table.startedWith(threadId));
  if (pid === undefined) return "not-found";
  const [files, environment] = await Promise.all([table.openFiles(pid), table.environment(pid)]);
  const variable = (name: string) => environment.find((each) => each.startsWith(`${name}=`))?.slice(name.length + 1);
  return {
    process: await localProcesses.identify(pid),
    tmux: tmuxPaneOf(variable("TMUX"), variable("TMUX_PANE")),
    lockFile: files.find((path) => /\/codex-arg0\w+\/\.lock$/.test(path)),
  };
}

export async function terminalStateOf({ process, lockFile }: CodexTerminal): Promise<"open" | "quit" | "killed"> {
  if ((await localProcesses.isRunning(process)) !== false) return "open";
  return lockFile && !existsSync(lockFile) ? "quit" : "killed";
}
