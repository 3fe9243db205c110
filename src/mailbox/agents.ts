import { isoOf } from "../inbox/item.ts";
import { someOf } from "../inbox/text.ts";
import { type Change, type Mailbox, requireVoice, scoped } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { actAs, isKnownAgent, isOnline, takeName } from "./presence.ts";
import type { Input } from "./tools.ts";

/** What an agent says about itself. */
export type Card = Omit<Input<"agent_register">, "name" | "replace"> &
  Partial<Omit<Input<"agent_set_status">, "agent">>;

export type AgentView = Awaited<ReturnType<typeof listAgents>>[number];

/** What is not given stays as it was. */
async function amendCard(mailbox: Mailbox, { sql, signal }: Change, name: string, news: Card): Promise<Card> {
  const key = { team: mailbox.team, name };
  const stored = await sql
    .selectFrom("mailbox_agents")
    .select("card")
    .where((row) => row.and(key))
    .executeTakeFirstOrThrow();
  const card = { ...JSON.parse(stored.card), ...JSON.parse(JSON.stringify(news)) };
  await sql
    .updateTable("mailbox_agents")
    .set({ card: JSON.stringify(card) })
    .where((row) => row.and(key))
    .execute();
  signal(scoped(mailbox));
  return card;
}

function refusePerson(mailbox: Mailbox, name: string): void {
  requireVoice({ ...mailbox, isPerson: false }, name);
}

export async function register(mailbox: Mailbox, { name, replace, ...card }: Input<"agent_register">) {
  refusePerson(mailbox, name);
  const {
    role = "",
    description,
    version,
  } = await mailbox.database.write([scoped(mailbox, "agent", name)], async (change) => {
    await takeName(mailbox, change, name, { replace });
    return amendCard(mailbox, change, name, card);
  });
  return { registered: true, agent: name, role, description, version };
}

/** A note belongs to its status, so a new status clears it. */
export async function setStatus(mailbox: Mailbox, { agent, status, note = "", tags }: Input<"agent_set_status">) {
  refusePerson(mailbox, agent);
  await actAs(mailbox, agent, [scoped(mailbox, "agent", agent)], (change) =>
    amendCard(mailbox, change, agent, { status, note, tags }),
  );
  return { updated: true, agent, status };
}

/** Everyone who has registered or acted, the latest first. */
export async function listAgents({ database, team }: Mailbox) {
  const agents = database.read.selectFrom("mailbox_agents").selectAll().where("team", "=", team);
  const now = Date.now();
  return (await agents.orderBy("active_at", "desc").orderBy("name").execute()).map((agent) => {
    const { role = "", status = "idle", note, ...card }: Card = JSON.parse(agent.card);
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

/** Those that have acted, or been connected, since then. */
export async function agentNames({ team }: Mailbox, { sql }: Change, since = 0): Promise<string[]> {
  const agents = await sql
    .selectFrom("mailbox_agents")
    .select("name")
    .where("team", "=", team)
    .where((row) => row("active_at", ">=", since).or("seen_at", ">=", since))
    .orderBy("name")
    .execute();
  return agents.map(({ name }) => name);
}

export async function requireAgent(mailbox: Mailbox, change: Change, name: string): Promise<void> {
  if (await isKnownAgent(mailbox, change.sql, name)) return;
  const names = await agentNames(mailbox, change);
  const alternative = names.length > 0 ? `Or pick one of: ${someOf(names)}.` : undefined;
  throw refusalWithHint("not-found", { hint: "agent", problem: `No agent ${name} has registered.`, alternative });
}
