import { NO_CONVERSATIONS } from "../inbox/conversations/store.ts";
import { debugError } from "../inbox/debug.ts";
import { InboxError } from "../inbox/error.ts";
import { isUnavailable, type ServerConnection } from "../inbox/remote/connection.ts";
import { createMachineSync, type MachineOptions } from "../inbox/remote/machine-sync.ts";
import { createApi } from "../inbox/remote/remote-api.ts";
import { readConnection, saveConnection } from "../local/connection.ts";
import { machineOptionsFor } from "../local/conversations.ts";
import { nodeNetwork } from "../local/network.ts";
import { isConnected, localFolder } from "../local/store.ts";
import type { Pairing } from "../server/pairing.ts";
import { principalOf } from "./connection-tokens.ts";
import { warn } from "./output.ts";

/** Turns on and off the control of this machine's conversations from its server. */

const TIMEOUT_MS = 3000;

async function syncAs(folder: string, connection: ServerConnection, more: Partial<MachineOptions> = {}) {
  const options = { ...(await machineOptionsFor(folder, connection)), currentConnection: async () => connection };
  return createMachineSync({ ...options, ...more }).sync({ timeoutMs: TIMEOUT_MS });
}

function savedConnection(folder: string): ServerConnection | undefined {
  try {
    return readConnection(folder);
  } catch (error) {
    return debugError("read the connection", error);
  }
}

/** Says so if the server could not be told to delete the prompts and messages that it has. */
async function warnIfKept(earlier: ServerConnection | undefined, telling: Promise<unknown>): Promise<void> {
  await telling.catch((error) => {
    debugError("tell the server that control is off", error);
    if (!earlier?.control || !isUnavailable(error)) return;
    warn(`This machine now takes no answers, but ${earlier.url} is out of reach and keeps what it was last sent.`);
  });
}

/** Runs `forget`, which ends the saved connection, and then has that server delete this machine's conversations. */
export async function withdrawConversations(folder: string, forget: () => Promise<void>): Promise<void> {
  const earlier = savedConnection(folder);
  await forget();
  if (earlier)
    await warnIfKept(earlier, syncAs(folder, { ...earlier, control: undefined }, { local: NO_CONVERSATIONS }));
}

async function saveControlled(folder: string, connection: ServerConnection): Promise<void> {
  const { url, personToken } = connection;
  if (!personToken) {
    throw new InboxError("invalid", "Control needs your own token. Give both: agent-inbox connect URL --control");
  }
  const controlled = { ...connection, control: (await principalOf(url, personToken)).id };
  const reply = await syncAs(folder, controlled).catch((error) => {
    if (!(error instanceof InboxError && error.code === "not-found")) throw error;
    throw new InboxError(
      "invalid",
      `${url} takes no prompts: it is older, or has AGENT_INBOX_WAITS=0. Nothing was changed.`,
    );
  });
  if (!reply?.isControlled)
    throw new InboxError("forbidden", `${url} did not take your token. Connect with a new one.`);
  await saveConnection(folder, controlled);
}

/** Saves the connection. Control is saved only once the server has confirmed it, and ends even if the server is away. */
export async function saveWithControl(folder: string, given: ServerConnection, isOn = false): Promise<void> {
  const connection = { ...given, control: undefined };
  const earlier = savedConnection(folder);
  const save = () => (isOn ? saveControlled(folder, connection) : saveConnection(folder, connection));
  if (earlier && earlier.url !== connection.url) return withdrawConversations(folder, save);
  await save();
  if (!isOn && earlier?.control) await warnIfKept(earlier, syncAs(folder, connection));
}

/** On a machine with control, a pairing link from the token that it is bound to. Only such a browser can answer its prompts. */
export async function pairThroughConnection(): Promise<Pairing | undefined> {
  const { url, personToken: token, control } = (isConnected() && savedConnection(localFolder())) || {};
  if (!url || !token || !control) return undefined;
  return (await createApi(nodeNetwork, url)("/api/pairings", { token, body: {} })).body as Pairing;
}
