/** Finds the project of a hook's conversation, and records which conversations the host's process has open. */
import { type AgentCaller, inheritFrom } from "../../inbox/agents/delivery.ts";
import type { Store } from "../../inbox/store.ts";
import { locateFolder } from "../../local/store.ts";
import { processFile, wakerFile } from "./conversation-files.ts";
import type { HookEvent } from "./hook-event.ts";

export interface HookConversation {
  caller: AgentCaller;
  folder: string;
}

/** Returns the event's folder if it is in the host's project, as a worktree is, and otherwise the project's folder. */
async function folderOf({ host, cwd }: HookEvent): Promise<string> {
  const root = host.projectFolder?.() ?? cwd;
  if (root === cwd) return cwd;
  const [home, here] = await Promise.all([locateFolder(root), locateFolder(cwd)]);
  return home.project.key === here.project.key ? cwd : root;
}

export async function locateConversation(event: HookEvent, store: Store): Promise<HookConversation> {
  const { host, conversation } = event;
  const folder = await folderOf(event);
  const { project, place } = await locateFolder(folder);
  return { folder, caller: { store, project, actor: { role: "agent", host: host.name, conversation, ...place } } };
}

async function takeOver(caller: AgentCaller, predecessor: string, conversation: string): Promise<void> {
  await inheritFrom(caller, predecessor);
  const waker = await wakerFile(predecessor).read();
  if (!waker?.executable) return;
  // Codex's server must now wake this conversation, and not the one that was cleared.
  await wakerFile(predecessor).remove();
  await wakerFile(conversation).write(waker);
}

/**
 * Records the conversation as open in its host's process. After `/clear` or a fork it takes over the questions of the
 * conversation before it, and resolves with that one's id.
 */
export async function recordConversation(
  event: HookEvent,
  { caller, folder }: HookConversation,
): Promise<string | undefined> {
  const { host, conversation, source } = event;
  const file = processFile(event.process);
  const recorded = (await file.read()) ?? {};
  if (recorded[conversation] === folder) return undefined;

  // Where one process serves many terminals and it is unclear which was cleared, each asker keeps its questions.
  const isShared = host.openConversations !== undefined;
  const open = host.openConversations?.();
  const others = Object.entries(recorded).filter(([id]) => id !== conversation && open?.includes(id) !== false);
  const candidates = others.filter(([, theirs]) => !isShared || theirs === folder);
  const isContinuation = source === "clear" || (source === "fork" && !isShared);
  const predecessor = isContinuation && candidates.length === 1 ? candidates[0]?.[0] : undefined;
  if (predecessor !== undefined) await takeOver(caller, predecessor, conversation);
  const stillOpen = isShared ? others.filter(([id]) => id !== predecessor) : [];
  await file.write(Object.fromEntries([...stillOpen, [conversation, folder]]));
  return predecessor;
}
