import { type AgentCaller, inheritFrom } from "../inbox/agents/delivery.ts";
import { InboxError } from "../inbox/error.ts";
import { SECOND } from "../inbox/limits.ts";
import { type Seat, slips } from "../local/conversations.ts";
import { openCodexThreads } from "../local/host-homes.ts";
import { locateFolder, openStore } from "../local/store.ts";

/** The longest that a prompt waits for another writer. What misses one prompt goes with the next. */
const PATIENCE_MS = SECOND;

export interface HookEvent {
  name: string;
  seat: Seat;
  conversation: string;
  folder: string;
  /** Why the conversation starts, as in `resume` or `clear`. Other events have none. */
  source?: string;
  prompt: string;
}

/** Claude Code's agents move into worktrees, but a `cd` into another repository does not change whose inbox this is. */
async function folderOf(host: string, cwd: string): Promise<string> {
  const root = (host === "claude-code" && process.env.CLAUDE_PROJECT_DIR) || cwd;
  if (root === cwd) return cwd;
  const [home, here] = await Promise.all([locateFolder(root), locateFolder(cwd)]);
  return home.project.key === here.project.key ? cwd : root;
}

/** A subagent's events bear its parent's id, and must not use up what the parent is owed. They count as none. */
export async function parseEvent(host: string, input: string): Promise<HookEvent | undefined> {
  const { hook_event_name: name, session_id: conversation, cwd, source, prompt, agent_id } = JSON.parse(input) ?? {};
  if (![name, conversation, cwd].every((field) => typeof field === "string" && field !== "")) {
    throw new InboxError("invalid", "A hook needs its host's event, with hook_event_name, session_id and cwd.");
  }
  if (agent_id) return undefined;
  // Claude Code puts a shell between itself and its hooks.
  const pid = (host === "claude-code" && Number(process.env.CLAUDE_PID)) || process.ppid;
  const folder = await folderOf(host, cwd);
  return {
    name,
    seat: { host, pid },
    conversation,
    folder,
    source: name === "SessionStart" ? String(source) : undefined,
    prompt: String(prompt ?? ""),
  };
}

async function inherit(caller: AgentCaller, forebear: string, heir: string): Promise<void> {
  await inheritFrom(caller, forebear);
  const doorbell = await slips.doorbell(forebear).read();
  if (!doorbell) return;
  await slips.doorbell(forebear).remove();
  await slips.doorbell(heir).write(doorbell);
}

/** Seats the conversation in its host's process, and after `/clear` gives it the questions of the one before. */
export async function arrive({ seat, conversation, folder, source }: HookEvent): Promise<AgentCaller> {
  const store = openStore(PATIENCE_MS);
  const { project, place } = await locateFolder(folder);
  const caller: AgentCaller = { store, project, actor: { role: "agent", host: seat.host, conversation, ...place } };
  const seated = (await slips.seat(seat).read()) ?? {};
  if (seated[conversation] === folder) return caller;

  // One Codex process serves many terminals. Where it is unclear which one was cleared, the asker keeps its questions.
  const isShared = seat.host === "codex";
  const open = isShared ? openCodexThreads() : undefined;
  const others = Object.entries(seated).filter(([other]) => other !== conversation && open?.includes(other) !== false);
  const candidates = others.filter(([, theirs]) => !isShared || theirs === folder);
  const isCarriedOn = source === "clear" || (source === "fork" && !isShared);
  const forebear = isCarriedOn && candidates.length === 1 ? candidates[0]?.[0] : undefined;
  if (forebear !== undefined) await inherit(caller, forebear, conversation);
  const staying = isShared ? others.filter(([other]) => other !== forebear) : [];
  await slips.seat(seat).write(Object.fromEntries([...staying, [conversation, folder]]));
  return caller;
}
