import type { Kysely } from "kysely";
import { prepared } from "../database/prepared.ts";
import { InboxError } from "../inbox/error.ts";
import { type AgentConnection, type Mailbox, type MailboxTransaction, requireMayActAs, scoped } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { HEARTBEAT_MS, isLive } from "./liveness.ts";
import { USER } from "./names.ts";
import type { MailboxTables } from "./schema.ts";

/** Tracks which connection owns each agent's name, and when each agent was last active. */

type Ownership = Pick<MailboxTables["mailbox_agents"], "owner" | "owner_process" | "seen_at">;

export const isOnline = ({ owner, owner_process, seen_at }: Ownership, now: number): boolean =>
  owner !== null && isLive(owner_process, seen_at, now);

const findAgent = prepared((sql: Kysely<MailboxTables>, { team, name }: { team: string; name: string }) =>
  sql
    .selectFrom("mailbox_agents")
    .select(["owner", "owner_process", "seen_at", "active_at"])
    .where("team", "=", team)
    .where("name", "=", name),
);

/** Whether an agent has registered or acted under this name. */
export const isKnownAgent = async ({ team }: Mailbox, sql: Kysely<MailboxTables>, name: string): Promise<boolean> =>
  (await findAgent(sql, { team, name })).rows.length > 0;

/** When each connection's activity was last recorded, which saves a busy connection a query for each call. */
const lastRecorded = new WeakMap<AgentConnection, { name: string; at: number }>();

async function recordActivity(
  { team }: Mailbox,
  { sql }: MailboxTransaction,
  name: string,
  ownership?: Ownership,
): Promise<void> {
  const now = Date.now();
  await sql
    .insertInto("mailbox_agents")
    .values({ team, name, card: "{}", registered_at: now, active_at: now, seen_at: 0, ...ownership })
    .onConflict((conflict) => conflict.columns(["team", "name"]).doUpdateSet({ active_at: now, ...ownership }))
    .execute();
}

/** Makes this connection the name's owner. For a caller with no connection, it only records that the name exists. */
export async function takeName(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  name: string,
  { replace = false } = {},
) {
  const { connection, team } = mailbox;
  if (!connection) return recordActivity(mailbox, transaction, name);
  await transaction.lock(scoped(mailbox, "agent", name));
  const now = Date.now();
  const [agent] = (await findAgent(transaction.sql, { team, name })).rows;
  if (agent && agent.owner !== connection.id && isOnline(agent, now) && !replace) {
    throw connection.names.has(name)
      ? new InboxError("conflict", `Another connection has replaced this one as ${name}. Stop acting as ${name}.`)
      : refusalWithHint("conflict", { hint: "takenName", problem: `Another live connection is ${name}.` });
  }
  await recordActivity(mailbox, transaction, name, {
    owner: connection.id,
    owner_process: connection.process ?? null,
    seen_at: now,
  });
  connection.names.add(name);
  if (agent?.owner !== connection.id) transaction.signal(scoped(mailbox), scoped(mailbox, "agent", name));
}

/**
 * Runs `work` in a write transaction as the named agent, if the caller may use that name, and records the agent's
 * activity. A connection that is bound to the name, or has taken it, must still own it.
 */
export async function actAs<Result>(
  mailbox: Mailbox,
  name: string,
  locks: string[],
  work: (transaction: MailboxTransaction) => Promise<Result>,
) {
  requireMayActAs(mailbox, name);
  const { connection, boundTo, database, team } = mailbox;
  const mustOwn = connection && (boundTo === name || connection.names.has(name));
  const recorded = connection && lastRecorded.get(connection);
  const isFresh = recorded?.name === name && Math.abs(Date.now() - recorded.at) < HEARTBEAT_MS;
  if (name === USER || (isFresh && !mustOwn)) return database.write(locks, work);

  const result = await database.write(locks, async (transaction) => {
    const [agent] = (await findAgent(transaction.sql, { team, name })).rows;
    const isStale = !agent || Date.now() - Math.min(agent.active_at, mustOwn ? agent.seen_at : Infinity) > HEARTBEAT_MS;
    if (mustOwn && (isStale || agent.owner !== connection.id)) await takeName(mailbox, transaction, name);
    else if (isStale) await recordActivity(mailbox, transaction, name);
    return work(transaction);
  });
  if (connection) lastRecorded.set(connection, { name, at: Date.now() });
  return result;
}

async function updateOwned(mailbox: Mailbox, values: Partial<Ownership>): Promise<void> {
  const { connection, database, team } = mailbox;
  if (!connection?.names.size) return;
  await database.write([], async ({ sql, signal }) => {
    const owned = sql.updateTable("mailbox_agents").where("team", "=", team).where("owner", "=", connection.id);
    await owned.set(values).execute();
    if (values.owner === null) signal(scoped(mailbox));
  });
}

/** Keeps the connection's names while it is quiet. Call it every `HEARTBEAT_MS`. */
export const heartbeat = (mailbox: Mailbox): Promise<void> => updateOwned(mailbox, { seen_at: Date.now() });

/** Frees the connection's names. */
export async function releaseNames(mailbox: Mailbox): Promise<void> {
  await updateOwned(mailbox, { owner: null, owner_process: null });
  mailbox.connection?.names.clear();
}
