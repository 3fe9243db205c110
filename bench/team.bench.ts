// A scratch PostgreSQL with fsync on, real `agent-inbox serve` processes with their default log, and 32 callers in this
// process, all on loopback. Each caller asks and then answers, over and over; each of the two counts as a write. Every
// list starts with the 200 closed items that a list in use keeps. The CPU time of a write says what limits
// the rate: a server process has 1,000 ms a second, and all parts share the machine's cores.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { projectAt } from "../src/inbox/project.ts";
import { createDatabaseStore } from "../src/server/team/store.ts";
import { INBOXES } from "../src/server/team/tables.ts";
import { canStartPostgres, query, startPostgres } from "../test/harness/postgres.ts";
import { startServer } from "../test/harness/server.ts";
import { answering, flagging, PERSON } from "../test/harness/team.ts";
import { inWorld, ms, percentile, timed } from "./measure.ts";

const CALLERS = 32;
const RUN_MS = 4000;
const agent = new Agent({ keepAlive: true });

/** Resolves with the reply's text. Parsing it would make this process the limit. */
const post = (url, token, body) =>
  new Promise<string>((resolve, reject) => {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    request(url, { method: "POST", agent, headers }, (response) => {
      const chunks = [];
      response.on("data", (chunk) => chunks.push(chunk));
      response.on("end", () => {
        const end = Buffer.concat(chunks).subarray(-1000).toString();
        response.statusCode === 200 ? resolve(end) : reject(new Error(end));
      });
    })
      .on("error", reject)
      .end(JSON.stringify(body));
  });

/** Milliseconds of CPU that these processes and their ended children have used, from Linux's own count. */
const cpuOf = (pids) =>
  pids
    .flatMap((pid) => readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15))
    .reduce((sum, ticks) => sum + 10 * Number(ticks), 0);

function postgresProcesses({ folder }) {
  const [master] = readFileSync(`${folder}/postmaster.pid`, "utf8").split("\n");
  return [master, ...execFileSync("pgrep", ["-P", master], { encoding: "utf8" }).trim().split("\n")];
}

async function measure(database, servers, step) {
  const cpu = () => [servers.map(({ pid }) => pid), postgresProcesses(database), [process.pid]].map(cpuOf);
  const waits = [];
  const [before, start] = [cpu(), performance.now()];
  const write = async (work) => void waits.push(await timed(work));
  await Promise.all(
    Array.from({ length: CALLERS }, async (_, caller) => {
      while (performance.now() - start < RUN_MS) await step(servers[caller % servers.length], caller, write);
    }),
  );
  const elapsed = performance.now() - start;
  const [ours, theirs, own] = cpu().map((used, part) => ms((used - before[part]) / waits.length));
  const cost = `CPU each: server ${ours}, PostgreSQL ${theirs}, caller ${own}`;
  return `${Math.round((1000 * waits.length) / elapsed)} a second, p99 ${ms(percentile(waits, 0.99))}; ${cost}`;
}

async function fillLists(storage) {
  const store = createDatabaseStore(await storage.use(INBOXES), "local");
  const numbers = Array.from({ length: 200 }, (_, index) => index + 1);
  for (let caller = 0; caller < CALLERS; caller++) {
    const project = projectAt(`project-${caller}`);
    await Promise.all(numbers.map(() => store.dispatch(project, flagging({ title: crypto.randomUUID() }), PERSON)));
    await store.dispatch(project, { ...answering(1, "yes"), numbers }, PERSON);
  }
}

async function run(world, report) {
  const database = await startPostgres({ isDurable: true });
  world.onEnd(database.end);
  const [{ fsync }] = await query(database.url, "show fsync");
  if (fsync !== "on") throw new Error("PostgreSQL is not syncing.");
  const env = { AGENT_INBOX_DATABASE_URL: database.url, AGENT_INBOX_SEND_RATE: "100000000" };
  const all = [await startServer(world, { env }), await startServer(world, { env })];
  const tokens = await Promise.all(
    Array.from(
      { length: CALLERS },
      async (_, caller) => (await all[0].token(undefined, { subject: `agent-${caller}` })).secret,
    ),
  );

  const askAndAnswer =
    (projects) =>
    async ({ url }, caller, write) => {
      const route = `${url}/api/projects/${projectAt(`project-${caller % projects}`).key}/actions`;
      let n;
      await write(async () => {
        const reply = await post(route, tokens[caller], { action: flagging({ title: crypto.randomUUID() }) });
        n = Number([...reply.matchAll(/"n":(\d+)/g)].at(-1)[1]);
      });
      await write(() => post(route, tokens[caller], { action: answering(n, "yes") }));
    };
  let sent = 0;
  const sendMessage = ({ url }, caller, write) => {
    const args = {
      sender: `agent-${caller}`,
      recipient: `reader-${sent++ % 64}`,
      subject: "Status",
      body: "Tests pass.",
    };
    const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "msg_send", arguments: args } };
    return write(async () => {
      const reply = await post(`${url}/api/mcp`, tokens[caller], call);
      if (!reply.includes('"sent":true')) throw new Error(reply);
    });
  };

  await fillLists(all[0].storage);
  const loads = {
    "writes to one project": askAndAnswer(1),
    [`writes to ${CALLERS} projects`]: askAndAnswer(CALLERS),
    "messages over MCP": sendMessage,
  };
  for (const [name, step] of Object.entries(loads)) {
    for (const count of [1, 2]) {
      report(
        `PostgreSQL, ${count} ${count === 1 ? "process" : "processes"}, ${name}`,
        await measure(database, all.slice(0, count), step),
      );
    }
  }
}

export default async function ({ report }) {
  if (!canStartPostgres) return report("PostgreSQL", "not installed");
  await inWorld((world) => run(world, report)).finally(() => agent.destroy());
}
