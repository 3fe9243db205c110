// Each tool and resource, from the request to its result, behind a thin client: over stdio, then over HTTP.
import { startMailbox } from "../../test/harness/mailbox.ts";
import { startServer } from "../../test/harness/server.ts";
import { LAUNCHER } from "../../test/harness/world.ts";
import { REMOTE } from "./lists.ts";
import { ME, PEER } from "./post-office.ts";
import { requireRows, subjectOf } from "./table.ts";

const none = () => ({});
const mine = () => ({ agent: ME });
const resource = ({ write }) => ({ agent: ME, resource_id: write.path() });
const webhook = async (site) => ({ id: await site.webhook(ME) });

/** Each row gives the arguments of one call. */
const TOOLS = {
  "inbox://open": none,
  flag_for_user: ({ write }) => ({ ...write.request(), env_var: undefined }),
  async resolve_user_item({ client, write }) {
    const flag = { name: "flag_for_user", arguments: { title: write.line() } };
    return { n: (await client.request("tools/call", flag)).structuredContent.n, note: write.line() };
  },

  agent_register: ({ write }) => ({ name: ME, role: write.name(), replace: true }),
  agent_set_status: ({ write }) => ({ agent: ME, status: "busy", note: write.line() }),
  msg_list_agents: none,
  msg_count: mine,
  msg_list_threads: mine,
  msg_activity_feed: none,
  "msg_activity_feed (a week)": () => ({ minutes: 7 * 24 * 60 }),
  msg_search: ({ write }) => ({ query: write.name() }),
  "msg_search (one agent's, CJK)": () => ({ query: "回滚", agent: ME }),
  "msg_search (no match)": ({ write }) => ({ query: write.line(3, 4) }),
  msg_read_inbox: ({ office }) => office.postAll(Array.from({ length: 10 }, () => office.letter(PEER, ME))).then(mine),
  msg_ack: async ({ office }) => ({ agent: ME, message_ids: [(await office.send({ require_ack: true })).id] }),
  msg_send: ({ office }) => office.letter(ME),
  "msg_send (to the person)": ({ office }) => office.letter(ME, "user"),
  msg_cancel: async ({ office }) => ({ sender: ME, message_id: (await office.send(office.letter(ME, PEER))).id }),
  msg_broadcast: ({ office }) => office.letter(ME),
  async "msg_request (answered at once)"({ office }) {
    const agent = office.names.at(-1);
    while ((await office.call("msg_read_inbox", { agent, limit: 100 })).count > 0);
    const reading = office.call("msg_read_inbox", { agent, wait_seconds: 60 });
    reading.then(({ messages: [{ thread_id }] }) => office.send({ sender: agent, thread_id }));
    return office.letter(ME, agent);
  },
  a2a_submit_task: ({ write }) => ({ from_agent: ME, to_agent: PEER, message: write.prose() }),
  a2a_get_task: async ({ office }) => ({ task_id: await office.delegate() }),
  a2a_respond_task: async ({ office, write }) => ({ task_id: await office.delegate(), message: write.prose() }),
  a2a_cancel_task: async ({ office }) => ({ task_id: await office.delegate(ME, PEER) }),
  a2a_list_tasks: mine,
  resource_acquire: resource,
  resource_check: ({ office, ...site }) => office.call("resource_acquire", resource(site)),
  resource_release: ({ office, ...site }) => office.call("resource_acquire", resource(site)),
  dlq_list: none,
  dlq_retry: async ({ office }) => ({ dlq_id: (await office.lapse(1, ME))[0].id }),
  dlq_purge: ({ office }) => office.topUp(ME).then(none),

  list_notifications: none,
  get_notification: async ({ sources }) => ({ notification_id: await sources.news() }),
  act_on_notification: async ({ sources }) => ({ notification_id: await sources.news(), action: "delete" }),
  async bulk_act_notifications({ sources, size }) {
    await sources.notify("slack", size.notifications / 100, { status: "Unread" });
    return { sources: ["slack"], action: "mark_read" };
  },
  create_task_from_notification: async ({ sources }) => ({ notification_id: await sources.news() }),
  list_tasks: none,
  get_task: async ({ sources }) => ({ task_id: await sources.task() }),
  search_tasks: ({ write }) => ({ matches: write.name() }),
  update_task: async ({ sources, write }) => ({ task_id: await sources.task(), patch: { title: write.line() } }),
  sync_notifications: none,
  sync_tasks: none,
};

const SERVER_TOOLS = {
  webhook_subscribe: ({ receiver }) => ({ url: receiver.url, events: ["item.reopened"] }),
  webhook_list: none,
  webhook_refresh: webhook,
  webhook_replay: webhook,
  webhook_unsubscribe: webhook,
};

function prepare({ client }, args, row) {
  const name = subjectOf(row);
  return async () => {
    if (name.includes("://")) return (await client.request("resources/read", { uri: name })).contents[0];
    const { content, isError } = await client.request("tools/call", { name, arguments: args });
    if (isError) throw new Error(content[0].text);
    return content[0];
  };
}

const overStdio = ({ world }) =>
  startMailbox(world, { command: [process.execPath, LAUNCHER, "mcp", "--tools", "inbox,mailbox,sources"] });

async function overHttp({ world, token }) {
  const [server, { secret }] = [await startServer(world), await token(ME)];
  const headers = {
    ...{ authorization: `Bearer ${secret}`, "agent-inbox-project": REMOTE },
    ...{ "content-type": "application/json", accept: "application/json, text/event-stream" },
  };
  return {
    kill: server.stop,
    async request(method, params) {
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
      const reply = await (await fetch(`${server.url}/api/mcp`, { method: "POST", headers, body })).text();
      return JSON.parse(reply.split(/^data: /m).at(-1)).result ?? Promise.reject(new Error(reply));
    },
  };
}

export default async function (sites, time) {
  for (const [title, connect, rows] of [
    ["Tool over stdio", overStdio, TOOLS],
    ["Tool over HTTP", overHttp, { ...TOOLS, ...SERVER_TOOLS }],
  ]) {
    const served = await Promise.all(sites.map(async (site) => ({ ...site, client: await connect(site) })));
    const [{ client }] = served;
    const [{ tools }, { resources }] = [await client.request("tools/list"), await client.request("resources/list")];
    requireRows(rows, [...tools.map(({ name }) => name), ...resources.map(({ uri }) => uri)]);
    await time(title, served, rows, { warmUps: 2, rounds: 5, prepare });
    for (const { client, restore } of served) await client.kill().then(restore);
  }
}
