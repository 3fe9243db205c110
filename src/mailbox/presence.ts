import type { Kysely } from "kysely";
import { prepared } from "../database/prepared.ts";
import { InboxError } from "../inbox/error.ts";
import { type Change, type Connection, type Mailbox, requireVoice, scoped } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { HEARTBEAT_MS, isLive } from "./liveness.ts";
import { USER } from "./names.ts";
import type { Tables } from "./schema.ts";

type Ownership = Pick<Tables["mailbox_agents"], "owner" | "owner_process" | "seen_at">;

export const isOnline = ({ owner, owner_process, seen_at }: Ownership, now: number): boolean =>
  owner !== null && isLive(owner_process, seen_at, now);

const findAgent = prepared((sql: Kysely<Tables>, { team, name }: { team: string; name: string }) =>
  sql
    .selectFrom("mailbox_agents")
    .select(["owner", "owner_process", "seen_at", "active_at"])
    .where("team", "=", team)
    .where("name", "=", name),
);

/** Whether an agent has registered or acted under this name. */
export const isKnownAgent = async ({ team }: Mailbox, sql: Kysely<Tables>, name: string): Promise<boolean> =>
  (await findAgent(sql, { team, name })).rows.length > 0;

/** Spares a busy connection a query for each call. */
const lastNoted = new WeakMap<Connection, { name: string; at: number }>();

async function note({ team }: Mailbox, { sql }: Change, name: string, ownership?: Ownership): Promise<void> {
  const now = Date.now();
  await sql
    .insertInto("mailbox_agents")
    .values({ team, name, card: "{}", registered_at: now, active_at: now, seen_at: 0, ...ownership })
    .onConflict((conflict) => conflict.columns(["team", "name"]).doUpdateSet({ active_at: now, ...ownership }))
    .execute();
}

/** Makes the name this connection's. A visitor with no connection only makes the name known. */
export async function takeName(mailbox: Mailbox, change: Change, name: string, { replace = false } = {}) {
  const { connection, team } = mailbox;
  if (!connection) return note(mailbox, change, name);
  await change.lock(scoped(mailbox, "agent", name));
  const now = Date.now();
  const [agent] = (await findAgent(change.sql, { team, name })).rows;
  if (agent && agent.owner !== connection.id && isOnline(agent, now) && !replace) {
    throw connection.names.has(name)
      ? new InboxError("conflict", `Another connection has replaced this one as ${name}. Stop acting as ${name}.`)
      : refusalWithHint("conflict", { hint: "takenName", problem: `Another live connection is ${name}.` });
  }
  await note(mailbox, change, name, { owner: connection.id, owner_process: connection.process ?? null, seen_at: now });
  connection.names.add(name);
  if (agent?.owner !== connection.id) change.signal(scoped(mailbox), scoped(mailbox, "agent", name));
}

/**
 * Changes the mailbox in an agent's name, if the visitor may use it. Acting makes a name known, and a connection that
 * is bound to the name, or has taken it, must own it still.
 */
export async function actAs<Result>(
  mailbox: Mailbox,
  name: string,
  locks: string[],
  work: (change: Change) => Promise<Result>,
) {
  requireVoice(mailbox, name);
  const { connection, boundTo, database, team } = mailbox;
  const mustOwn = connection && (boundTo === name || connection.names.has(name));
  const noted = connection && lastNoted.get(connection);
  const isFresh = noted?.name === name && Math.abs(Date.now() - noted.at) < HEARTBEAT_MS;
  if (name === USER || (isFresh && !mustOwn)) return database.write(locks, work);

  const result = await database.write(locks, async (change) => {
    const [agent] = (await findAgent(change.sql, { team, name })).rows;
    const isStale = !agent || Date.now() - Math.min(agent.active_at, mustOwn ? agent.seen_at : Infinity) > HEARTBEAT_MS;
    if (mustOwn && (isStale || agent.owner !== connection.id)) await takeName(mailbox, change, name);
    else if (isStale) await note(mailbox, change, name);
    return work(change);
  });
  if (connection) lastNoted.set(connection, { name, at: Date.now() });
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
export async function leave(mailbox: Mailbox): Promise<void> {
  await updateOwned(mailbox, { owner: null, owner_process: null });
  mailbox.connection?.names.clear();
}
