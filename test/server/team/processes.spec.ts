import { expect } from "vitest";
import { projectAt } from "../../../src/inbox/project.ts";
import { waitForClosing } from "../../../src/local/follow.ts";
import { testOn } from "../../harness/databases.ts";
import { canStartPostgres, startPostgres } from "../../harness/postgres.ts";
import { startServer } from "../../harness/server.ts";
import { AGENT, answering, connectionTo, flagging, PERSON, remoteStore } from "../../harness/team.ts";
import { test as anywhere } from "../../harness/test.ts";
import { until } from "../../harness/until.ts";

const test = testOn("postgres");
const SHOP = projectAt("example.com/acme/shop");
const BUSY = projectAt("example.com/acme/busy");

async function twoServers(world, env = {}) {
  const servers = await Promise.all([startServer(world, { env }), startServer(world, { env })]);
  const connection = await connectionTo(servers[0]);
  return { servers, connection, stores: servers.map(({ url }) => remoteStore({ ...connection, url })) };
}

/** Flags and answers through every store until `finish`, which checks that all that was acknowledged is kept. */
function startLoad(stores) {
  const load = { flagged: new Map(), answered: new Set(), failures: [], isOver: false };
  async function work(store) {
    while (!load.isOver) {
      try {
        const title = crypto.randomUUID();
        const [{ n }] = (await store.dispatch(BUSY, flagging({ title }), AGENT)).items;
        load.flagged.set(title, n);
        await store.dispatch(BUSY, answering(n, title), PERSON);
        load.answered.add(title);
      } catch (error) {
        load.failures.push(error.code);
      }
    }
  }
  const workers = [...stores, ...stores, ...stores].map(work);
  return {
    failures: load.failures,
    grows: (goal = load.answered.size + 20) => until(() => load.answered.size >= goal),
    async finish() {
      load.isOver = true;
      await Promise.all(workers);
      const items = [...(await stores[0].read(BUSY)).items, ...(await stores[1].history(BUSY, Infinity))];
      const kept = new Map(items.map((item) => [item.title, item]));
      expect([...load.flagged].filter(([title, n]) => kept.get(title)?.n !== n)).toEqual([]);
      expect([...load.answered].filter((title) => kept.get(title).note !== title)).toEqual([]);
      expect(new Set(load.failures)).toEqual(new Set(["unavailable"]));
    },
  };
}

/** Its own store, so that nothing but the event stream can tell it of the answer. */
async function startWaiting(connection) {
  const store = remoteStore(connection);
  const [item] = (await store.dispatch(SHOP, flagging({ title: "Ship it?" }), AGENT)).items;
  return { outcome: waitForClosing({ store, project: SHOP }, item, 600_000) };
}

test("an item flagged through one process is answered through the other, and that ends the wait", async ({ world }) => {
  const { connection, stores } = await twoServers(world);
  const { outcome } = await startWaiting(connection);
  expect((await stores[1].read(SHOP)).items).toMatchObject([{ title: "Ship it?", status: "open" }]);
  await stores[1].dispatch(SHOP, answering(1, "ship"), PERSON);
  expect(await outcome).toMatchObject({ note: "ship", closedBy: "you" });
});

test("killing a process under load loses nothing acknowledged, and its waiters carry on", async ({ world }) => {
  const { servers, connection, stores } = await twoServers(world);
  const { outcome } = await startWaiting(connection);
  const load = startLoad(stores);
  await load.grows();
  await servers[0].stop("SIGKILL");
  await until(() => load.failures.length > 0);
  await load.grows();
  await startServer(world, { port: servers[0].port });
  await load.finish();

  await stores[1].dispatch(SHOP, answering(1, "ship"), PERSON);
  expect(await outcome).toMatchObject({ note: "ship" });
});

anywhere(
  "a database that crashes under load loses nothing acknowledged, and the streams recover",
  async ({ world, skip }) => {
    skip(!canStartPostgres, "postgresql is not installed");
    const database = await startPostgres();
    world.onEnd(database.end);
    world.env.AGENT_INBOX_DATABASE_URL = database.url;
    const { servers, connection, stores } = await twoServers(world);
    const { outcome } = await startWaiting(connection);
    const load = startLoad(stores);
    await load.grows();
    database.stop("immediate");
    await expect(stores[0].read(SHOP)).rejects.toThrow("its storage is failing");
    database.start();
    await load.grows();
    await load.finish();

    await stores[1].dispatch(SHOP, answering(1, "ship"), PERSON);
    expect(await outcome).toMatchObject({ note: "ship" });
    expect(servers[0].output.stderr).toContain("Check that PostgreSQL is running");
  },
);

test("the send rate is one count across processes, for each name, and never stops an answer", async ({ world }) => {
  const { servers, connection, stores } = await twoServers(world, { AGENT_INBOX_SEND_RATE: "5" });
  const sends = Array.from({ length: 12 }, (_, n) => stores[n % 2].dispatch(SHOP, flagging({ title: `${n}` }), AGENT));
  const refusals = (await Promise.allSettled(sends)).flatMap(({ reason }) => reason?.message ?? []);
  expect(refusals).toEqual(Array(7).fill(expect.stringMatching(/takes 5 new items a minute.*Try again in \d+ s/)));

  const body = { action: flagging({ title: "More" }) };
  const reply = await servers[1].send(`/api/projects/${SHOP.key}/actions`, { token: connection.agentToken, body });
  expect(reply).toMatchObject({ status: 429, headers: { "retry-after": expect.stringMatching(/^\d+$/) } });
  await stores[0].dispatch(SHOP, answering(1, "done myself"), AGENT);
  const other = remoteStore(await connectionTo(servers[0], { subject: "other" }));
  expect((await other.dispatch(SHOP, body.action, AGENT)).items).toMatchObject([{ n: 6 }]);
});

test("sign-ins are limited for each address behind the proxy, across processes", async ({ world }) => {
  const { servers } = await twoServers(world, { AGENT_INBOX_SIGN_IN_RATE: "2" });
  const pair = async (server, from) =>
    (await server.send("/api/pair", { body: { code: "wrong" }, headers: { "x-forwarded-for": from } })).status;
  const [one, two] = servers;
  const statuses = [await pair(one, "a"), await pair(two, "a"), await pair(one, "b, a"), await pair(two, "b")];
  expect(statuses).toEqual([403, 403, 429, 403]);
  expect((await two.send("/api/oauth2/token", { body: {}, headers: { "x-forwarded-for": "a" } })).status).toBe(429);
});

test("the log is one JSON line for each request, with no secret, query, project or body in it", async ({ world }) => {
  const server = await startServer(world);
  const { id, secret } = await server.token();
  const path = `/api/projects/${projectAt("hidden-project").key}/actions?name=hidden-project&code=hidden-query`;
  await server.send(path, { token: secret, body: { action: flagging({ title: "hidden-title" }) } });
  await server.send(path, { token: secret, body: '{"hidden-body' });
  await server.send(path, { token: "ainbox_hidden-token", body: {}, headers: { cookie: "agent-inbox=hidden-cookie" } });
  await server.send("/hidden-path", { headers: { host: "hidden-host" } });
  await server.stop();

  const route = "/api/projects/:key/actions";
  expect(
    server.output.stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { level: "info", event: "request", method: "POST", route, status: 200, team: "local", credential: id },
    { level: "warn", route, status: 400, error: "invalid" },
    { level: "warn", route, status: 401 },
    { level: "warn", status: 403 },
  ]);
  expect(server.output.stderr).not.toMatch(/hidden|ainbox_/);
});

anywhere.for(["AGENT_INBOX_SEND_RATE", "AGENT_INBOX_SIGN_IN_RATE", "AGENT_INBOX_LOG"])(
  "a mistyped %s stops the start",
  async (name, { world }) => {
    const { code, stderr } = await world.cli(["serve", "--port", "0"], { env: { [name]: "10/s" } });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(`${name} is "10/s". Set it to`) });
  },
);
