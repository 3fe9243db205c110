import { isRecord } from "../arguments.ts";
import { type Conversation, unknownConversation } from "../conversations/conversation.ts";
import { checkConversation } from "../conversations/format.ts";
import type { ConversationChange } from "../conversations/store.ts";
import { ignoreError } from "../debug.ts";
import { InboxError, messageOf } from "../error.ts";
import { SECOND } from "../limits.ts";
import type { ServerConnection } from "./connection.ts";
import type { MachineFiles } from "./machine-files.ts";
import { clockOffset, MACHINE_HEADER, type RemoteAction, shiftTimes, unshiftAction } from "./machine-protocol.ts";
import { type ApiResponse, CLOCK_HEADER, createApi, type Network, personTokenOf } from "./remote-api.ts";
import { followEvents } from "./remote-events.ts";

/** Reads other machines' conversations from the server, and sends the person's actions on them. */

/** How long a command waits for the list, and how long a live screen does before it draws what it has. */
const COMMAND_WAIT_MS = 2 * SECOND;
const SCREEN_WAIT_MS = 300;

const LOAD_MS = 8 * SECOND;
const RETRY_MS = 2 * SECOND;

/** Longer than the server waits for the other machine, and shorter than Claude Code lets a hook run. */
const ACTION_MS = 9.5 * SECOND;

/** Screens wait for a ring before they read again, so a silent machine must not hold it for long. */
const RING_MS = SECOND;

/** The server's feed has a revision for each of these, under the same name. */
export type ListName = "all" | "waits";

interface CachedList {
  conversations?: readonly Conversation[];
  /** The reply that they were read from. */
  source?: string;
  isStale: boolean;
  loading?: Promise<void>;
  failedAt?: number;
}

/** Stands in for the agents that cannot be listed, so that no surface says that nothing is waiting. */
export const SERVER_FAULT_ID = "c0server";

export function createRemoteConversations(network: Network, connection: ServerConnection, files: MachineFiles) {
  const { url } = connection;
  const token = connection.personToken ?? connection.agentToken;
  const events = followEvents(network, url, token, "conversations");
  const lists: Record<ListName, CachedList> = { all: { isStale: true }, waits: { isStale: true } };
  const watchers = new Set<() => void>();
  const serverName = new URL(url).hostname;
  /** The ids that the server has ever listed. */
  const knownIds = new Set<string>();
  let offset = 0;
  let dispatchCount = 0;

  const faultOf = (message: string): Conversation => ({
    ...unknownConversation(SERVER_FAULT_ID, message, Date.now()),
    ...{ machine: serverName, host: "other machines", project: { key: "server", path: "The server" } },
  });

  /** A personal server's own conversations name no machine. Their process and pane mean nothing here. */
  function conversationIn(sent: unknown, { headers }: ApiResponse): Conversation {
    offset = clockOffset(offset, Date.now() - Number(headers[CLOCK_HEADER]) || 0);
    const { process, adapter, tmux, ...conversation } = checkConversation(sent, `the reply of ${url}`);
    knownIds.add(conversation.id);
    return shiftTimes({ ...conversation, machine: conversation.machine ?? serverName }, offset);
  }

  async function fetchList(name: ListName): Promise<ApiResponse | undefined> {
    const secret = await files.secret().catch(ignoreError("read this machine's secret"));
    const headers = secret ? { [MACHINE_HEADER]: secret } : undefined;
    const api = createApi(network, url, watchers.size > 0 ? LOAD_MS : COMMAND_WAIT_MS);
    return api(`/api/conversations${name === "waits" ? "?only=waits" : ""}`, { token, headers }).catch((error) => {
      // An older server has no such route, and so no conversations.
      if (!(error instanceof InboxError && error.code === "not-found")) throw error;
      return undefined;
    });
  }

  async function load(name: ListName): Promise<void> {
    const list = lists[name];
    const before = list.conversations;
    const countBefore = dispatchCount;
    list.isStale = false;
    try {
      const reply = await fetchList(name);
      if (reply && !Array.isArray(reply.body)) throw new InboxError("newer", `Cannot read the reply of ${url}.`);
      const source = reply?.text ?? "";
      // A reply that was under way during an action may be older than the action's own.
      if (source !== list.source && (dispatchCount === countBefore || !list.source)) {
        list.source = source;
        list.conversations = reply ? (reply.body as unknown[]).map((each) => conversationIn(each, reply)) : [];
      }
      list.failedAt = undefined;
    } catch (error) {
      if (before?.[0]?.fault !== messageOf(error)) list.conversations = [faultOf(messageOf(error))];
      Object.assign(list, { source: undefined, isStale: true, failedAt: performance.now() });
      events.notifySoon();
    }
    list.loading = undefined;
    const hasMissedChange = list.isStale && list.failedAt === undefined;
    if (list.conversations !== before || hasMissedChange) for (const watcher of [...watchers]) watcher();
  }

  const withinScreenWait = (work: Promise<void>): Promise<void> =>
    new Promise((resolve) => {
      const timer = network.after(SCREEN_WAIT_MS, resolve);
      void work.then(() => resolve(timer.cancel()));
    });

  /** It never fails, and while it is watched it never waits for a server that is slow or away. */
  async function listNamed(name: ListName): Promise<readonly Conversation[]> {
    const list = lists[name];
    const isWatched = watchers.size > 0;
    const isResting = performance.now() - (list.failedAt ?? -Infinity) < RETRY_MS;
    const starts = (list.isStale || !isWatched) && !list.loading && !isResting;
    if (starts) list.loading = load(name);
    if (!isWatched) await list.loading;
    else if (list.loading && list.failedAt === undefined && (starts || !list.conversations)) {
      await withinScreenWait(list.loading);
    }
    list.conversations ??= [faultOf(`Waiting for ${url} to list the other machines' agents.`)];
    return list.conversations;
  }

  /** Shows an action's outcome at once, which the next load may be too slow to do. */
  function applyChange(id: string, changed: Conversation | undefined): void {
    dispatchCount++;
    for (const list of Object.values(lists)) {
      list.isStale = true;
      if (!list.conversations?.some((each) => each.id === id)) continue;
      list.conversations = list.conversations.flatMap((each) => (each.id === id ? (changed ?? []) : each));
      list.source = "changed here";
    }
  }

  return {
    list: listNamed,

    /** Fails while the server is away, because no record would mean that the conversation has exited. */
    async read(id: string): Promise<Conversation | undefined> {
      const conversations = await listNamed("all");
      const fault = conversations.find((each) => each.id === SERVER_FAULT_ID)?.fault;
      if (fault && id !== SERVER_FAULT_ID && knownIds.has(id)) throw new InboxError("unavailable", fault);
      return conversations.find((each) => each.id === id);
    },

    /** Resolves once the other machine has stored the change. It is never retried, because an undo may lie between. */
    async dispatch(id: string, action: RemoteAction): Promise<ConversationChange> {
      const request = { token: personTokenOf(connection), body: { action: unshiftAction(action, offset) } };
      const path = `/api/conversations/${encodeURIComponent(id)}/actions`;
      const reply = await createApi(
        network,
        url,
        action.type === "ring" ? RING_MS : ACTION_MS,
      )(path, { ...request, isOnceOnly: true });
      const { conversation: sent, isChanged } = isRecord(reply.body) ? reply.body : {};
      const conversation = sent ? conversationIn(sent, reply) : undefined;
      applyChange(id, conversation);
      return { conversation, isChanged: isChanged === true };
    },

    async watch(onChange: () => void): Promise<() => Promise<void>> {
      const watcher = () => onChange();
      watchers.add(watcher);
      const stop = await events.watch((key) => {
        for (const [name, list] of Object.entries(lists)) list.isStale ||= name === (key ?? name);
        onChange();
      });
      return () => {
        watchers.delete(watcher);
        return stop();
      };
    },
  };
}
