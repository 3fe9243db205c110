import { randomUUID } from "node:crypto";
import type { Cipher } from "../../database/cipher.ts";
import type { Transaction } from "../../database/database.ts";
import { InboxError } from "../../inbox/error.ts";
import { MINUTE, SECOND } from "../../inbox/limits.ts";
import {
  OWNERS_KEY,
  type RelayedActionResult,
  type RemoteAction,
  type SyncReply,
  type SyncRequest,
} from "../../inbox/remote/machine-protocol.ts";
import type { EventFeed, Server } from "../context.ts";
import { revisionOf } from "../revision.ts";
import { actionsTopic, CONVERSATIONS, type ConversationTables, type MachineRow, machineLock } from "./tables.ts";

/**
 * Carries the person's actions to the machine that a conversation runs on, and its results back. The machine decides
 * each one under its own lock, so the first answer wins wherever it was given. Nothing is kept for a machine that is away.
 */

/** How long a machine has to take an action, and how long the person waits in all. */
const TAKE_MS = 6 * SECOND;
const RESULT_MS = 8 * SECOND;

/** Stores a machine's results, and hands it the actions that it has not been given before. */
export async function exchangeActions(
  { sql, signal }: Transaction<ConversationTables>,
  cipher: Cipher,
  { team, id: machine }: MachineRow,
  { results, takesActions }: Pick<SyncRequest, "results" | "takesActions">,
): Promise<SyncReply["actions"]> {
  const own = sql.updateTable("conversation_actions").where("team", "=", team).where("machine", "=", machine);
  for (const result of results) {
    const values = { result: cipher.seal(JSON.stringify(result)) };
    await own.where("id", "=", result.id).where("is_taken", "=", 1).set(values).execute();
    signal(actionsTopic(team));
  }
  if (!takesActions) return [];
  const due = own.where("is_taken", "=", 0).where("expires_at", ">", Date.now());
  const rows = await due.set({ is_taken: 1 }).returningAll().execute();
  return rows
    .sort((a, b) => a.expires_at - b.expires_at)
    .map(({ id, conversation, action }) => ({
      id,
      conversationId: conversation,
      action: JSON.parse(cipher.open(action)),
    }));
}

/** Resolves, with whether anything changed, only once the machine has stored the action. */
export async function sendToMachine(
  { storage, stopping }: Server,
  { team, id: machine, name }: MachineRow,
  conversation: string,
  action: RemoteAction,
): Promise<boolean> {
  const { read, write, watch, cipher } = await storage.use(CONVERSATIONS);
  const id = randomUUID();
  const { promise: isOver, resolve: end } = deferred();
  const own = read.selectFrom("conversation_actions").select("result").where("team", "=", team);
  const query = own.where("machine", "=", machine).where("id", "=", id);
  // No row means that the machine's control has ended. If the read fails, the write below reports why.
  const check = () => void query.executeTakeFirst().then((row) => row?.result === null || end(), end);

  await write([machineLock(team, machine)], async ({ sql, signal }) => {
    // These were left by a process that died.
    const left = sql.deleteFrom("conversation_actions").where("team", "=", team).where("machine", "=", machine);
    await left.where("expires_at", "<", Date.now() - MINUTE).execute();
    const sealed = cipher.seal(JSON.stringify(action));
    const row = { team, machine, id, conversation, action: sealed, expires_at: Date.now() + TAKE_MS, is_taken: 0 };
    await sql.insertInto("conversation_actions").values(row).execute();
    signal(actionsTopic(team));
  });
  const unwatch = await watch(actionsTopic(team), check);
  const timer = setTimeout(end, stopping.aborted ? 0 : RESULT_MS);
  stopping.addEventListener("abort", end);
  check();
  await isOver;
  stopping.removeEventListener("abort", end);
  clearTimeout(timer);
  unwatch();

  const row = await write([machineLock(team, machine)], ({ sql }) => {
    const theirs = sql.deleteFrom("conversation_actions").where("team", "=", team).where("machine", "=", machine);
    return theirs.where("id", "=", id).returningAll().executeTakeFirst();
  });
  if (row?.is_taken === 0) throw new InboxError("busy", `${name} did not respond, so nothing was changed. Try again.`);
  if (!row?.result) {
    throw new InboxError("busy", `${name} has not confirmed it, so it may not have arrived. Look at the agent again.`);
  }
  const { isChanged, refusal }: RelayedActionResult = JSON.parse(cipher.open(row.result));
  if (refusal) throw new InboxError(refusal.code, refusal.message);
  return isChanged;
}

function deferred(): { promise: Promise<void>; resolve(): void } {
  let resolve = (): void => undefined;
  const promise = new Promise<void>((settle) => {
    resolve = () => settle();
  });
  return { promise, resolve };
}

/** Tells each machine, by its id, that actions wait for it. */
export const machineActionsFeed: EventFeed = {
  name: "machine-actions",
  scope: "write",
  async revisions({ storage }, team) {
    const { read } = await storage.use(CONVERSATIONS);
    const actions = read.selectFrom("conversation_actions").select(["machine", "id"]).where("team", "=", team);
    const rows = await actions.where("is_taken", "=", 0).orderBy("id").execute();
    const revisionFor = (machine: string) => revisionOf(rows.filter((row) => row.machine === machine));
    const owners = read.selectFrom("conversation_machines").select("owner").distinct().where("team", "=", team);
    return {
      ...Object.fromEntries(rows.map(({ machine }) => [machine, revisionFor(machine)])),
      [OWNERS_KEY]: revisionOf(await owners.where("owner", "is not", null).orderBy("owner").execute()),
    };
  },
  watch: async ({ storage }, team, onChange) => (await storage.use(CONVERSATIONS)).watch(actionsTopic(team), onChange),
};
