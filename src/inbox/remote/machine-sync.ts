import { type Conversation, isConversationId } from "../conversations/conversation.ts";
import type { ConversationStore } from "../conversations/store.ts";
import { debug, ignoreError } from "../debug.ts";
import { InboxError, messageOf } from "../error.ts";
import type { Disk } from "../files/disk.ts";
import { timeOf } from "../item.ts";
import { SECOND } from "../limits.ts";
import type { Project } from "../project.ts";
import { createLocator } from "../repositories/locator.ts";
import type { ServerConnection } from "./connection.ts";
import { type MachineFiles, openMachineFiles } from "./machine-files.ts";
import {
  MACHINE_HEADER,
  MAX_PUBLISHED_RECORDS,
  needsControl,
  type RelayedActionResult,
  SYNC_PATH,
  type SyncReply,
  type SyncRequest,
} from "./machine-protocol.ts";
import { type PublishedRecord, publishedRecord, REQUEST_CHARACTERS } from "./published-record.ts";
import { createApi, type Network } from "./remote-api.ts";
import { sharedProject } from "./shared-name.ts";

/** Brings the server's copies of this machine's records up to date, and applies the actions that wait there. */

export interface MachineOptions {
  disk: Disk;
  /** The inbox folder. */
  folder: string;
  network: Network;
  /** This machine's records. */
  local: ConversationStore;
  /** The connection that this process started with. */
  connection: ServerConnection;
  /** Reads it again, so that turning control off, or disconnecting, needs no restart. */
  currentConnection(): Promise<ServerConnection | undefined>;
}

interface SyncOptions {
  /** Sends a request even if no record has changed. */
  isForced?: boolean;
  takesActions?: boolean;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** An action arrives within this time of being handed out, or never. */
const TIMEOUT_MS = 5 * SECOND;

const NO_CONTROL =
  "That machine takes no answers, messages or stops until its user runs: agent-inbox connect --control";

export function createMachineSync(options: MachineOptions, files?: MachineFiles) {
  const { disk, folder, network, local } = options;
  const { url } = options.connection;
  const { secret } = files ?? openMachineFiles(disk, folder, url);
  const locate = createLocator(disk, folder);
  const projects = new Map<string, Project>();
  const published = new WeakMap<Conversation, PublishedRecord & { hasControl: boolean }>();
  /** The revisions in the last request that the server answered, and its answer. */
  let sent: Record<string, string> = {};
  let last: SyncReply | undefined;
  let results: RelayedActionResult[] = [];

  async function connectionNow(): Promise<ServerConnection | undefined> {
    const connection = await options.currentConnection();
    return connection?.url === url ? connection : undefined;
  }

  async function publish(conversation: Conversation, machine: string, hasControl: boolean): Promise<PublishedRecord> {
    const known = published.get(conversation);
    if (known?.hasControl === hasControl) return known;
    const { project, fault } = conversation;
    const located = async () => (await locate(project.path).catch(ignoreError("find an agent's project")))?.project;
    const own = projects.get(project.key) ?? ((!fault && (await located())) || project);
    projects.set(project.key, own);
    const record = publishedRecord(conversation, sharedProject(own, machine), hasControl);
    published.set(conversation, { ...record, hasControl });
    return record;
  }

  /** The records that hosts have written for this server. One that was started with AGENT_INBOX_SERVER=0 is not. */
  async function recordsFor({ machine, control }: ServerConnection): Promise<PublishedRecord[]> {
    const hasControl = control !== undefined && last?.isControlled !== false;
    const isGone = ({ state }: Conversation): number => Number(state === "gone");
    const wanted = (await local.list())
      .filter(({ server, fault }) => server === url || fault)
      .sort((a, b) => isGone(a) - isGone(b) || timeOf(b.since) - timeOf(a.since))
      .slice(0, MAX_PUBLISHED_RECORDS);
    const records: PublishedRecord[] = [];
    for (const conversation of wanted) records.push(await publish(conversation, machine, hasControl));
    return records;
  }

  /** The first request holds no record, so nothing is sent to a server that has not confirmed control. */
  function toSend(all: PublishedRecord[]): Conversation[] {
    let room = REQUEST_CHARACTERS;
    return all.flatMap(({ record, revision, characters }) => {
      const isNeeded = last && (sent[record.id] !== revision || last.missing.includes(record.id));
      if (!isNeeded || characters > room) return [];
      room -= characters;
      return record;
    });
  }

  /** The machine decides what it takes, whatever the server says. */
  async function apply({ id, conversationId, action }: SyncReply["actions"][number]): Promise<RelayedActionResult> {
    try {
      const connection = await connectionNow();
      if (!connection || (needsControl(action) && !(connection.control && last?.isControlled))) {
        throw new InboxError("forbidden", NO_CONTROL);
      }
      const record = isConversationId(conversationId) ? await local.read(conversationId) : undefined;
      if (record?.server !== url) throw new InboxError("not-found", "That agent has exited. Look at the list again.");
      debug("action from the server", { conversation: conversationId, type: action.type });
      return { id, isChanged: (await local.dispatch(conversationId, action, { role: "person" })).isChanged };
    } catch (error) {
      const code = error instanceof InboxError ? error.code : "invalid";
      return { id, isChanged: false, refusal: { code, message: messageOf(error) } };
    }
  }

  /** Sends one request, unless there is nothing to send. Resolves with whether another is needed. */
  async function exchange({ isForced, takesActions = false, timeoutMs = TIMEOUT_MS, signal }: SyncOptions) {
    const connection = await connectionNow();
    if (!connection) return false;
    const readAt = Date.now();
    const all = await recordsFor(connection);
    const revisions = Object.fromEntries(all.map(({ record, revision }) => [record.id, revision]));
    const isSame = last?.missing.length === 0 && JSON.stringify(revisions) === JSON.stringify(sent);
    if (isSame && !isForced && results.length === 0) return false;

    const { machine: name, agentToken: token, personToken, control } = connection;
    const headers = { [MACHINE_HEADER]: await secret() };
    const body: SyncRequest = {
      ...{ name, readAt, sentAt: Date.now(), personToken, control },
      ...{ revisions, records: toSend(all), results, takesActions },
    };
    const reply = (await createApi(network, url, timeoutMs)(SYNC_PATH, { token, body, headers, signal }))
      .body as SyncReply | null;
    if (!Array.isArray(reply?.missing) || !Array.isArray(reply.actions)) {
      throw new InboxError("newer", `Cannot read the reply of ${url}. Run the same release of agent-inbox as it does.`);
    }
    const hasControlChanged = last !== undefined && last.isControlled !== reply.isControlled;
    [sent, last] = [revisions, reply];
    results = results.filter((result) => !body.results.includes(result));
    for (const action of takesActions ? reply.actions : []) results.push(await apply(action));
    return hasControlChanged || reply.missing.length > 0 || results.length > 0;
  }

  return {
    /** Resolves with the server's latest reply, if there has been one. */
    async sync(how: SyncOptions = {}): Promise<SyncReply | undefined> {
      // The limit guards against a server that keeps asking. Whatever is left goes with the next heartbeat.
      for (let round = 0; round < 20 && (await exchange({ ...how, isForced: how.isForced && round === 0 })); round++);
      return last;
    },
  };
}
