import { type ConversationAction, isPersonAction } from "../conversations/action.ts";
import type { Conversation } from "../conversations/conversation.ts";
import { isSameListing, type LiveConversationStore } from "../conversations/store.ts";
import { ignoreError } from "../debug.ts";
import { openMachineFiles } from "./machine-files.ts";
import { createMachineSync } from "./machine-sync.ts";
import { type Relay, type RelayOptions, startRelay } from "./relay.ts";
import { createRemoteConversations, type ListName, SERVER_FAULT_ID } from "./remote-conversations.ts";

/**
 * The conversation store of a machine that is connected to a server. This machine's records stay in its files, where
 * every answer is decided, so its own prompts work whatever becomes of the server. Other machines' are listed after them.
 */

/** How long a host that is exiting waits to tell the server, which would otherwise show the conversation as gone. */
const EXIT_MS = 500;

export interface ConnectedConversationsOptions extends Omit<RelayOptions, "local" | "watchLocal"> {
  local: RelayOptions["local"] & Partial<LiveConversationStore>;
}

/** The machine is kept in step with the server for as long as the store is being watched. */
export function createConnectedConversations(options: ConnectedConversationsOptions): LiveConversationStore {
  const { disk, folder, network, connection, local } = options;
  const files = openMachineFiles(disk, folder, connection.url);
  const remote = createRemoteConversations(network, connection, files);
  const listings: Partial<Record<ListName, readonly Conversation[]>> = {};
  /** The conversations that this process is the adapter of. */
  const ownIds = new Set<string>();
  let relay: Relay | undefined;
  let watcherCount = 0;

  const forServer = (action: ConversationAction): ConversationAction =>
    "identity" in action ? { ...action, identity: { ...action.identity, server: connection.url } } : action;

  /** A personal server on this machine lists these same records. */
  async function withoutLocal(conversations: readonly Conversation[], own: readonly Conversation[], name: ListName) {
    const ids = new Set(own.map(({ id }) => id));
    const isLocal = async ({ id }: Conversation) => ids.has(id) || (name === "waits" && (await local.read(id)));
    const found = await Promise.all(conversations.map(isLocal));
    return conversations.filter((_, index) => !found[index]);
  }

  async function tellServerOfExit(): Promise<void> {
    const { sync } = createMachineSync(options, files);
    const giveUp = new AbortController();
    const syncing = sync({ timeoutMs: EXIT_MS, signal: giveUp.signal }).catch(ignoreError("report an exit"));
    await new Promise<void>((resolve) => {
      const timer = network.after(EXIT_MS, resolve);
      void syncing.then(() => resolve(timer.cancel()));
    });
    giveUp.abort();
  }

  return {
    async list(only) {
      const name = only?.only ?? "all";
      const elsewhere = await remote.list(name);
      const own = await local.list(only);
      const all = [...own, ...(await withoutLocal(elsewhere, own, name))];
      const before = listings[name];
      if (before && isSameListing(before, all)) return before;
      listings[name] = all;
      return all;
    },

    async read(id) {
      const own = await local.read(id);
      // Only a process that lists conversations looks further, so that no adapter waits for the network.
      return own || ownIds.has(id) || !(listings.all ?? listings.waits) ? own : remote.read(id);
    },

    async dispatch(id, action, actor) {
      const isPersons = isPersonAction(action) && actor.role === "person";
      if (isPersons || action.type === "ring") {
        if (id === SERVER_FAULT_ID) return { isChanged: false };
        if (!ownIds.has(id) && !(await local.read(id))) return remote.dispatch(id, action);
      } else if (!isPersonAction(action)) ownIds.add(id);
      const change = await local.dispatch(id, forServer(action), actor);
      if (action.type === "exit") await tellServerOfExit();
      else if (change.isChanged) relay?.trigger();
      return change;
    },

    async watch(onChange, onlyId) {
      if (watcherCount++ === 0) relay = startRelay({ ...options, watchLocal: local.watch }, files);
      const stops = await Promise.all([local.watch?.(onChange, onlyId), onlyId ? undefined : remote.watch(onChange)]);
      let isStopped = false;
      return async () => {
        if (isStopped) return;
        isStopped = true;
        const ending = --watcherCount === 0 ? relay : undefined;
        if (ending) relay = undefined;
        await Promise.all([...stops.map((stop) => stop?.()), ending?.stop()]);
      };
    },
  };
}
