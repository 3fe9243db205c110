import { isoOf } from "../inbox/item.ts";
import { joinUpTo } from "../inbox/text.ts";
import { type Mailbox, type MailboxTransaction, requireMayActAs, scoped } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { actAs, isKnownAgent, isOnline, takeName } from "./presence.ts";
import type { MailboxInput } from "./tools.ts";

/** Registers agents, stores their profiles and statuses, and lists them. */

/** What an agent says about itself. */
export type AgentProfile = Omit<MailboxInput<"agent_register">, "name" | "replace"> &
  Partial<Omit<MailboxInput<"agent_set_status">, "agent">>;

export type AgentView = Awaited<ReturnType<typeof listAgents>>[number];

/** Merges `changes` into the agent's stored profile, and returns the result. */
async function updateProfile(
  mailbox: Mailbox,
  { sql, signal }: MailboxTransaction,
  name: string,
  changes: AgentProfile,
): Promise<AgentProfile> {
  const key = { team: mailbox.team, name };
  const stored = await sql
    .selectFrom("mailbox_agents")
    .select("card")
    .where((row) => row.and(key))
    .executeTakeFirstOrThrow();
  const card = { ...JSON.parse(stored.card), ...JSON.parse(JSON.stringify(changes)) };
  await sql
    .updateTable("mailbox_agents")
    .set({ card: JSON.stringify(card) })
    .where((row) => row.and(key))
    .execute();
  signal(scoped(mailbox));
  return card;
}

function refuseReservedName(mailbox: Mailbox, name: string): void {
  requireMayActAs({ ...mailbox, isPerson: false }, name);
}

export async function register(mailbox: Mailbox, { name, replace, ...card }: MailboxInput<"agent_register">) {
  refuseReservedName(mailbox, name);
  const {
    role = "",
    description,
    version,
  } = await mailbox.database.write([scoped(mailbox, "agent", name)], async (transaction) => {
    await takeName(mailbox, transaction, name, { replace });
    return updateProfile(mailbox, transaction, name, card);
  });
  return { registered: true, agent: name, role, description, version };
}

/** Sets an agent's status. A call with no note clears the previous status's note. */
export async function setStatus(
  mailbox: Mailbox,
  { agent, status, note = "", tags }: MailboxInput<"agent_set_status">,
) {
  refuseReservedName(mailbox, agent);
  await actAs(mailbox, agent, [scoped(mailbox, "agent", agent)], (transaction) =>
    updateProfile(mailbox, transaction, agent, { status, note, tags }),
  );
  return { updated: true, agent, status };
}

/** Lists the agents that have registered or acted, the most recently active first. */
export async function listAgents({ database, team }: Mailbox) {
  const agents = database.read.selectFrom("mailbox_agents").selectAll().where("team", "=", team);
  const now = Date.now();
  return (await agents.orderBy("active_at", "desc").orderBy("name").execute()).map((agent) => {
    const { role = "", status = "idle", note, ...card }: AgentProfile = JSON.parse(agent.card);
    return {
      id: agent.name,
      name: agent.name,
      role,
      online: isOnline(agent, now),
      status,
      note: note || undefined,
      ...card,
      last_active: isoOf(agent.active_at),
      registered_at: isoOf(agent.registered_at),
    };
  });
}

/** Returns the names of the agents that have acted or been connected at `since` or later. */
export async function agentNames({ team }: Mailbox, { sql }: MailboxTransaction, since = 0): Promise<string[]> {
  const agents = await sql
    .selectFrom("mailbox_agents")
    .select("name")
    .where("team", "=", team)
    .where((row) => row("active_at", ">=", since).or("seen_at", ">=", since))
    .orderBy("name")
    .execute();
  return agents.map(({ name }) => name);
}

export async function requireAgent(mailbox: Mailbox, transaction: MailboxTransaction, name: string): Promise<void> {
  if (await isKnownAgent(mailbox, transaction.sql, name)) return;
  const names = await agentNames(mailbox, transaction);
  const alternative = names.length > 0 ? `Or pick one of: ${joinUpTo(names)}.` : undefined;
  throw refusalWithHint("not-found", { hint: "agent", problem: `No agent ${name} has registered.`, alternative });
}
