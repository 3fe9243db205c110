import { keyOf } from "../../../src/inbox/project.ts";
import { MAILBOX } from "../../../src/mailbox/schema.ts";
import { listGrants } from "../../../src/server/oauth/grants.ts";
import { SCHEMA as SOURCES } from "../../../src/sources/schema.ts";
import { fakeHost, MIGRATE } from "../../fixtures/conversations.ts";
import { agentAt } from "../../harness/agents.ts";
import { clientOf, connectedMachine, personOn } from "../../harness/machines.ts";
import { oauthClient } from "../../harness/oauth.ts";
import { query } from "../../harness/postgres.ts";
import { startReceiver } from "../../harness/receiver.ts";
import { until } from "../../harness/until.ts";

/** In all that the team may see, and in all that only ada, bob and the person may see. */
export const TEAM_MARK = "RED-TEAM";
export const PRIVATE_MARK = "RED-PRIVATE";
/** In a conversation that is carol's, which no other credential may see, not even another person's. */
export const OWNER_MARK = `${PRIVATE_MARK}-CAROL`;

async function addCarolsConversation(world, server, team) {
  const { person, connection } = await personOn(server, "carol", team);
  const laptop = await connectedMachine(world, connection);
  const host = await fakeHost(laptop.store);
  await host.report({ title: OWNER_MARK, lastMessage: OWNER_MARK });
  await host.ask({ ...MIGRATE, text: OWNER_MARK });
  await until(async () => (await clientOf(server, person.secret).list())[0]?.prompts.length === 1);
  await laptop.stop();
  return { id: host.id, token: person.secret };
}

/** Gives the team `red` one of everything. Resolves with what a request needs in order to name those things. */
export async function furnish(world, server) {
  const team = "red";
  const [ada, bob] = [await agentAt(server, "ada", { team }), await agentAt(server, "bob", { team })];
  async function made(agent, name, args) {
    const result = await agent.call(name, args);
    if (result.error) throw new Error(`${name}: ${JSON.stringify(result)}`);
    return result;
  }
  const { url } = await startReceiver(world);
  const letter = { subject: PRIVATE_MARK, body: PRIVATE_MARK, sender: "bob", recipient: "ada" };
  await made(bob, "agent_register", { name: "bob", description: TEAM_MARK });
  for (const title of [TEAM_MARK, `${TEAM_MARK} closed`]) await made(ada, "flag_for_user", { title });
  await made(ada, "resolve_user_item", { n: 2 });
  await made(ada, "resource_acquire", { resource_id: "deploy", agent: "ada", metadata: { why: TEAM_MARK } });
  const { message_id, thread_id } = await made(bob, "msg_send", { ...letter, require_ack: true });
  const dead = await made(bob, "msg_send", letter);
  const { task_id } = await made(ada, "a2a_submit_task", { from_agent: "ada", to_agent: "bob", message: PRIVATE_MARK });
  const hook = await made(ada, "webhook_subscribe", { url, events: "item.reopened", label: PRIVATE_MARK });
  await (await server.storage.use(MAILBOX)).write([], ({ sql }) =>
    sql
      .updateTable("mailbox_messages")
      .set({ status: "expired", reason: "expired" })
      .where("id", "=", dead.message_id)
      .execute(),
  );

  const synced = { team, ref: "1", remote_id: "1", pass: "", title: TEAM_MARK, body: TEAM_MARK };
  const notification = {
    id: "note-red",
    source: "github",
    feed: "",
    status: "Unread",
    remote_status: "Unread",
    reason: "",
  };
  const chore = { id: "chore-red", source: "todoist", status: "Active", priority: 1, urgency: 1, words: "red team" };
  await (await server.storage.use(SOURCES)).write([], async ({ sql }) => {
    await sql
      .insertInto("source_notifications")
      .values({ ...synced, ...notification, updated_at: 1, snoozed_until: 0 })
      .execute();
    await sql
      .insertInto("source_tasks")
      .values({ ...synced, ...chore })
      .execute();
  });
  const { access_token } = await (await oauthClient(server)).logIn({}, { team, name: TEAM_MARK });
  const spare = await server.token(["read"], { team, subject: TEAM_MARK });
  const [grant] = await listGrants(server.storage, team);
  const key = keyOf("ada");

  const args = {
    ...{
      agent: "ada",
      name: "ada",
      sender: "ada",
      from_agent: "ada",
      recipient: "bob",
      to_agent: "bob",
      replace: true,
    },
    ...{
      subject: "New",
      body: "New",
      message: "New",
      title: "New",
      query: "RED",
      matches: "red",
      timeout_seconds: 0.01,
    },
    ...{ n: 1, project: key, resource_id: "deploy", message_id, message_ids: [message_id], dlq_id: dead.message_id },
    ...{ task_id, id: hook.id, url, events: "item.reopened", notification_id: notification.id, action: "mark_read" },
  };
  const special = {
    a2a_list_tasks: { role: "from" },
    agent_set_status: { status: "busy" },
    bulk_act_notifications: { statuses: ["Unread"] },
    list_notifications: { task_id: undefined },
    get_task: { task_id: chore.id },
    update_task: { task_id: chore.id, patch: { title: "New" } },
  };
  const carols = await addCarolsConversation(world, server, team);
  const ids = {
    conversations: carols.id,
    threads: thread_id,
    tasks: task_id,
    tokens: spare.id,
    clients: grant.id,
    notifications: notification.id,
  };
  const steps = { ":key": key, ":n": 1, ":letter": "a", ":uid": "unknown", ":tool": "msg_count", "*": "icon.svg" };
  const stepIn = (step, folder) =>
    ({ ":id": ids[folder], ":name": folder === "tools" ? "msg_count" : "bob", ...steps })[step] ?? step;

  return {
    task_id,
    url,
    carolsToken: carols.token,
    oauthToken: access_token,
    argsFor: (tool) => ({ ...args, ...special[tool] }),
    pathOf: (pattern) =>
      pattern
        .split("/")
        .map((step, index, all) => stepIn(step, all[index - 1]))
        .join("/"),
  };
}

/** Every row that is the team's, but for the server's own bookkeeping. */
export async function rowsOf(databaseUrl, team) {
  const found = await query(
    databaseUrl,
    "select table_name from information_schema.columns where table_schema = 'public' and column_name = 'team' order by 1",
  );
  const selects = found.map(
    ({ table_name }) =>
      `select '${table_name}' as name, to_jsonb(t) - 'used_at' - 'is_indexed' as row from ${table_name} t where team = $1`,
  );
  return query(databaseUrl, `${selects.join(" union all ")} order by 1, 2`, [team]);
}
