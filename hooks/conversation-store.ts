import type { EngineInterface } from "claude-code";
import { areWaitsOn } from "../src/inbox/conversations/conversation.ts";
import { createConversationFiles } from "../src/inbox/conversations/file-store.ts";
import { createProcesses, type Processes } from "../src/inbox/conversations/processes.ts";
import { type ConversationStore, NO_CONVERSATIONS } from "../src/inbox/conversations/store.ts";
import { sandboxDisk } from "./disk.ts";
import { inboxFolderOf, LOCK_TIMEOUT_MS } from "./store.ts";

/** A mod cannot signal a process, so where there is no `/proc` it goes by each record's `aliveUntil`. */
export function sandboxProcesses($: EngineInterface): Processes {
  return createProcesses(sandboxDisk($), () => undefined);
}

async function openConversations($: EngineInterface): Promise<ConversationStore> {
  if (!areWaitsOn(await $.env.get("AGENT_INBOX_WAITS"))) return NO_CONVERSATIONS;
  return createConversationFiles(sandboxDisk($), await inboxFolderOf($), sandboxProcesses($), LOCK_TIMEOUT_MS);
}

let store: ConversationStore | undefined;

/** The conversations' records that this host shows and writes. With `AGENT_INBOX_WAITS=0` it is `NO_CONVERSATIONS`. */
export async function conversationsOf($: EngineInterface): Promise<ConversationStore> {
  if (store) return store;
  const opened = await openConversations($);
  store ??= opened;
  return store;
}
