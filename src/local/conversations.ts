/** Conversations' records for a Node process: the store that this machine uses, and what a host's adapter needs. */
import { areWaitsOn } from "../inbox/conversations/conversation.ts";
import { agentsFolder, createConversationFiles, idOfFile } from "../inbox/conversations/file-store.ts";
import { createProcesses } from "../inbox/conversations/processes.ts";
import { type LiveConversationStore, NO_CONVERSATIONS } from "../inbox/conversations/store.ts";
import { ignoreError } from "../inbox/debug.ts";
import { SECOND } from "../inbox/limits.ts";
import { nodeDisk } from "./disk.ts";
import { isProcessAlive } from "./process.ts";
import { localFolder } from "./store.ts";
import { watchFolder } from "./watch.ts";

const LOCK_TIMEOUT_MS = 8 * SECOND;

/** How often a watcher looks for processes that have been killed, which changes no file. */
const PROCESS_CHECK_MS = 4 * SECOND;

export const localProcesses = createProcesses(nodeDisk, isProcessAlive);

/** The records in this machine's files. */
export function openLocalConversations(folder = localFolder()): LiveConversationStore {
  const files = createConversationFiles(nodeDisk, folder, localProcesses, LOCK_TIMEOUT_MS);
  return {
    ...files,
    async watch(onChange, onlyId) {
      const unwatch = watchFolder(agentsFolder(folder), (name) => {
        const id = name && idOfFile(name);
        if (name === undefined || (id && id === (onlyId ?? id))) onChange(id);
      });
      let last: unknown;
      async function checkProcesses(): Promise<void> {
        const list = await files.list().catch(ignoreError("check agents' processes"));
        if (list !== last) onChange();
        last = list;
      }
      const timer = onlyId === undefined ? setInterval(checkProcesses, PROCESS_CHECK_MS) : undefined;
      return async () => {
        unwatch();
        clearInterval(timer);
      };
    },
  };
}

/** The records that this machine shows and writes. */
export function openConversations(): LiveConversationStore {
  return areWaitsOn(process.env.AGENT_INBOX_WAITS) ? openLocalConversations() : NO_CONVERSATIONS;
}
