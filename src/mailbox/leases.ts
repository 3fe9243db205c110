import { type Kysely, sql as raw, type Selectable } from "kysely";
import { isoOf } from "../inbox/item.ts";
import { SECOND } from "../inbox/limits.ts";
import { type Mailbox, type MailboxTransaction, scoped } from "./context.ts";
import { actAs } from "./presence.ts";
import type { MailboxTables } from "./schema.ts";
import type { MailboxInput } from "./tools.ts";

/** Advisory leases on named resources, with fencing tokens. */

type LeaseRow = Selectable<MailboxTables["mailbox_leases"]>;
export type Lease = ReturnType<typeof leaseOf>;

const leaseOf = ({ team, agent, ...row }: LeaseRow) => ({
  ...row,
  agent_id: agent,
  metadata: JSON.parse(row.metadata) as Record<string, unknown>,
  acquired_at: isoOf(row.acquired_at),
  expires_at: isoOf(row.expires_at),
});

const activeLeases = ({ team }: Mailbox, sql: Kysely<MailboxTables>) =>
  sql
    .selectFrom("mailbox_leases")
    .selectAll()
    .where("team", "=", team)
    .where("expires_at", ">", Date.now())
    .orderBy("fence");

/**
 * Returns the next fencing token. One counter serves the whole team, so it keeps growing after a resource's leases are
 * deleted.
 */
async function nextFence({ team }: Mailbox, { sql }: MailboxTransaction): Promise<number> {
  const { fence } = await sql
    .insertInto("mailbox_fences")
    .values({ team, fence: 1 })
    .onConflict((conflict) => conflict.column("team").doUpdateSet({ fence: raw`mailbox_fences.fence + 1` }))
    .returning("fence")
    .executeTakeFirstOrThrow();
  return fence;
}

/**
 * Takes a lease. A holder that asks again renews its lease and keeps its fence. A new or changed lease gets a higher
 * one.
 */
export function acquire(mailbox: Mailbox, input: MailboxInput<"resource_acquire">) {
  const { resource_id, agent, lease_type, ttl_seconds } = input;
  return actAs(mailbox, agent, [scoped(mailbox, "lease", resource_id)], async (transaction) => {
    const held = await activeLeases(mailbox, transaction.sql).where("resource_id", "=", resource_id).execute();
    const conflicting = held.find(
      (lease) => lease.agent !== agent && [lease.lease_type, lease_type].includes("exclusive"),
    );
    if (conflicting) {
      const reason = `Resource is held by ${conflicting.agent} until ${isoOf(conflicting.expires_at)}. Ask it, or try again then.`;
      return { acquired: false, resource_id, reason, holder: leaseOf(conflicting) };
    }
    const own = held.find((lease) => lease.agent === agent && lease.lease_type === lease_type);
    const now = Date.now();
    const terms = {
      lease_type,
      fence: own?.fence ?? (await nextFence(mailbox, transaction)),
      metadata: input.metadata ? JSON.stringify(input.metadata) : (own?.metadata ?? "{}"),
      acquired_at: own?.acquired_at ?? now,
      expires_at: now + Math.round(ttl_seconds * SECOND),
    };
    await transaction.sql
      .insertInto("mailbox_leases")
      .values({ team: mailbox.team, resource_id, agent, ...terms })
      .onConflict((conflict) => conflict.columns(["team", "resource_id", "agent"]).doUpdateSet(terms))
      .execute();
    transaction.signal(scoped(mailbox));
    const expires_at = isoOf(terms.expires_at);
    return { acquired: true, resource_id, agent, lease_type, ttl_seconds, fence: terms.fence, expires_at };
  });
}

/** Gives up a lease. `released` is false if the agent did not hold it, or it had expired. */
export function release(mailbox: Mailbox, { resource_id, agent }: MailboxInput<"resource_release">) {
  return actAs(mailbox, agent, [scoped(mailbox, "lease", resource_id)], async ({ sql, signal }) => {
    const deleted = await sql
      .deleteFrom("mailbox_leases")
      .where((row) => row.and({ team: mailbox.team, resource_id, agent }))
      .returning("expires_at")
      .execute();
    signal(scoped(mailbox));
    return { released: deleted.some(({ expires_at }) => expires_at > Date.now()), resource_id, agent };
  });
}

/** Lists the leases that are held now, the oldest first. */
export async function listLeases(mailbox: Mailbox, resource_id?: string): Promise<Lease[]> {
  const held = activeLeases(mailbox, mailbox.database.read);
  return (await (resource_id === undefined ? held : held.where("resource_id", "=", resource_id)).execute()).map(
    leaseOf,
  );
}

export async function checkResource(mailbox: Mailbox, { resource_id }: MailboxInput<"resource_check">) {
  const leases = await listLeases(mailbox, resource_id);
  return {
    resource_id,
    held: leases.length > 0,
    lease: leases[0] ?? null,
    holders: leases.length > 1 ? leases : undefined,
  };
}
