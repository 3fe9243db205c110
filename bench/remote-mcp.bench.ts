// The real `agent-inbox serve` on SQLite, over loopback, with this process as all of its clients.
//
// Sends: 32 connections, each with a token of its own, send 200-byte messages back to back, 10,000 after 5,000 to warm up,
// in the newest revision of the protocol and in Codex's. The count is checked against the database. The server's CPU time
// for a send is given too, because it holds up on a busy machine.
//
// Waits: 1,000 agents, each with a token and a connection of its own, hold a call open. They are answered one after
// another, and a wake is timed from before the answer is sent until the waiter has its result. Those that wait for the
// person are spread over 10 projects. Memory is the server's highest resident size, read once a second.
// `--database postgres` runs the waits on a team server. Its count of connections includes this process's own.
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { MAILBOX } from "../src/mailbox/schema.ts";
import { oauthClient, startOAuthServer } from "../test/harness/oauth.ts";
import { freshDatabase, query } from "../test/harness/postgres.ts";
import { personAt } from "../test/harness/remote-mcp.ts";
import { until } from "../test/harness/until.ts";
import { inWorld, median, ms, percentile, repeat, residentMegabytes } from "./measure.ts";

const SENDERS = 32;
const WAITERS = 1000;
const PROJECTS = 10;
const [NEWEST, CODEXS] = ["2026-07-28", "2025-06-18"];
const LETTER = { subject: "Status", body: "x".repeat(200) };

const CONNECTIONS = "select pid from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()";

const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": NEWEST,
  "io.modelcontextprotocol/clientInfo": { name: "bench", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": {},
};

/**
 * Calls tools, and resolves with their structured results. Before a wait's result the server checks that its caller is
 * still there, so this answers pings and repeats a call when it is asked to.
 */
function callerAt(world, { port }, token, { revision = NEWEST, query = "" } = {}) {
  const agent = new Agent({ keepAlive: true });
  world.onEnd(() => agent.destroy());
  const isNewest = revision === NEWEST;
  const headers = {
    authorization: `Bearer ${token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    "mcp-protocol-version": revision,
    ...(isNewest ? { "mcp-method": "tools/call" } : { "mcp-session-id": crypto.randomUUID() }),
  };
  const to = { host: "127.0.0.1", port, path: `/api/mcp${query}`, method: "POST", agent };

  /** Resolves with the last message of the response, if it has any. */
  const post = (message, moreHeaders) =>
    new Promise((resolve, reject) => {
      request({ ...to, headers: { ...headers, ...moreHeaders } }, (response) => {
        let [rest, last] = ["", undefined];
        response.setEncoding("utf8");
        response.on("data", (chunk) => {
          const events = (rest + chunk).split("\n\n");
          rest = events.pop();
          for (const data of events.flatMap((event) => /^data: (.+)/m.exec(event)?.[1] ?? [])) {
            last = JSON.parse(data);
            if (last.method === "ping") post({ id: last.id, result: {} }).catch(reject);
          }
        });
        response.on("end", () => resolve(rest ? JSON.parse(rest) : last));
      })
        .on("error", reject)
        .end(JSON.stringify({ jsonrpc: "2.0", ...message }));
    });

  let id = 0;
  return async function call(name, args, requestState) {
    const params = { name, arguments: args, requestState, _meta: isNewest ? ENVELOPE : undefined };
    const reply = await post({ id: ++id, method: "tools/call", params }, { "mcp-name": name });
    if (!reply?.result || reply.result.isError) throw new Error(JSON.stringify(reply));
    const { resultType, requestState: state, structuredContent } = reply.result;
    return resultType === "input_required" ? call(name, args, state) : structuredContent;
  };
}

/** Linux counts it in hundredths of a second. */
function cpuMs(pid) {
  if (process.platform !== "linux") return Number.NaN;
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * 10;
}

const plainToken = async (server, subject) => (await server.token(undefined, { subject })).secret;
const oauthToken = async (server, name) => (await (await oauthClient(server)).logIn({}, { name })).access_token;

async function sends(world, revision, tokenFor) {
  const server = await startOAuthServer(world);
  const tokens = await repeat(SENDERS, (index) => tokenFor(server, `agent-${index}`));
  const callers = tokens.map((token) => callerAt(world, server, token, { revision }));
  let sent = 0;
  async function sendMore(many) {
    const [start, before, cpu] = [performance.now(), sent, cpuMs(server.pid)];
    async function keepSending(call, index) {
      for (; sent - before < many; sent++) {
        await call("msg_send", { ...LETTER, sender: `agent-${index}`, recipient: `agent-${(index + 1) % SENDERS}` });
      }
    }
    await Promise.all(callers.map(keepSending));
    const count = sent - before;
    return { rate: Math.round((1000 * count) / (performance.now() - start)), cpu: (cpuMs(server.pid) - cpu) / count };
  }
  await sendMore(5000);
  const figures = await sendMore(10_000);
  const stored = await (await server.storage.use(MAILBOX)).read.selectFrom("mailbox_messages").select("seq").execute();
  if (stored.length !== sent) throw new Error(`${sent} sends were acknowledged, and ${stored.length} stored.`);
  return figures;
}

/** The server ends a wait after 50 seconds for a client that it does not know, so the call is repeated, as an agent would. */
async function repeatUntilAnswered(call) {
  for (;;) {
    const words = await call({ wait_seconds: 50 });
    if (words) return words;
  }
}

/** Each way to wait: how an agent begins, how to tell that all have, and how one is answered. */
const WAYS = {
  async "a message"(world, server) {
    const call = callerAt(world, server, await plainToken(server, "boss"));
    return {
      wait: async (as, agent, held) => (await as("msg_read_inbox", { agent, ...held })).messages[0]?.body,
      countWaiting: async () => (await call("msg_list_agents", {})).count,
      answer: (recipient) => call("msg_send", { ...LETTER, sender: "boss", recipient, body: recipient }),
    };
  },
  async "the person"(_, server) {
    const people = await repeat(PROJECTS, (index) => personAt(server, `project-${index}`));
    const asked = new Map();
    return {
      wait: async (as, title, held) => (await as("flag_for_user", { title, blocking: true, ...held })).note,
      async countWaiting() {
        for (const person of people) for (const { title, n } of await person.items()) asked.set(title, { person, n });
        return asked.size;
      },
      answer: (title) => asked.get(title).person.answer(asked.get(title).n, title),
    };
  },
};

async function waits(world, way, isTeam) {
  const database = isTeam && (await freshDatabase(world));
  const server = await startOAuthServer(world, {
    env: isTeam ? { AGENT_INBOX_DATABASE_URL: database, AGENT_INBOX_LOG: "off" } : {},
  });
  const { wait, countWaiting, answer } = await way(world, server);
  let megabytes = 0;
  const weigh = () => (megabytes = Math.max(megabytes, residentMegabytes(server.pid)));
  const waiters = await repeat(WAITERS, async (index) => {
    const name = `agent-${index}`;
    const options = { revision: index % 2 ? NEWEST : CODEXS, query: `?project=project-${index % PROJECTS}` };
    return { name, call: callerAt(world, server, await plainToken(server, name), options) };
  });
  const heard = waiters.map(({ name, call }) =>
    repeatUntilAnswered((held) => wait(call, name, held)).then((words) => ({ words, at: performance.now() })),
  );
  await until(async () => (await countWaiting()) === WAITERS, undefined, { everyMs: 500, timeoutMs: 120_000 });
  await sleep(1000);
  const connections = isTeam && (await query(database, CONNECTIONS)).length;

  let weighedAt = 0;
  const wakes = await repeat(WAITERS, async (index) => {
    if (performance.now() - weighedAt > 1000) weighedAt = weigh() && performance.now();
    const start = performance.now();
    const [{ words, at }] = await Promise.all([heard[index], answer(waiters[index].name)]);
    if (words !== waiters[index].name) throw new Error(`${waiters[index].name} heard ${words}.`);
    return at - start;
  });
  return { wakes, connections, megabytes: weigh() };
}

export default async function remoteMcp({ report, option }) {
  const isTeam = option("database") === "postgres";
  const only = isTeam ? "waits" : option("only");
  const senders = [
    [`revision ${NEWEST}, OAuth`, NEWEST, oauthToken],
    [`revision ${CODEXS}, a token`, CODEXS, plainToken],
  ];
  for (const [label, revision, tokenFor] of only === "waits" ? [] : senders) {
    const { rate, cpu } = await inWorld((world) => sends(world, revision, tokenFor));
    report(`msg_send over HTTP (${label})`, `${rate} a second, ${ms(cpu)} of CPU each`, "2,000 a second", rate >= 2000);
  }
  for (const [label, way] of only === "sends" ? [] : Object.entries(WAYS)) {
    const { wakes, connections, megabytes } = await inWorld((world) => waits(world, way, isTeam));
    const p99 = percentile(wakes, 0.99);
    report(`1,000 waiting for ${label}: wake`, `${ms(median(wakes))} median, ${ms(p99)} p99`, "100 ms p99", p99 <= 100);
    report(`1,000 waiting for ${label}: memory`, `${Math.round(megabytes)} MB`, "300 MB", megabytes < 300);
    if (isTeam) report(`1,000 waiting for ${label}: connections`, `${connections}`, "not one each", connections < 25);
  }
}
