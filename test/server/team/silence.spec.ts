import { describe, expect } from "vitest";
import { projectAt } from "../../../src/inbox/project.ts";
import { ACCESS } from "../../../src/server/tables.ts";
import { storageIn, testOn } from "../../harness/databases.ts";
import { query } from "../../harness/postgres.ts";
import { startServer } from "../../harness/server.ts";
import { startTcpProxy } from "../../harness/tcp-proxy.ts";
import { flagging } from "../../harness/team.ts";
import { until } from "../../harness/until.ts";

const test = testOn("postgres");
const SHOP = projectAt("example.com/acme/shop");

/** A team server that reaches its database through a proxy. */
async function serverBehindProxy(world) {
  const proxy = await startTcpProxy(world, world.env.AGENT_INBOX_DATABASE_URL);
  const server = await startServer(world, { env: { AGENT_INBOX_DATABASE_URL: proxy.url } });
  const { secret: token } = await server.token();
  const flag = (title) =>
    server.send(`/api/projects/${SHOP.key}/actions`, { token, body: { action: flagging({ title }) } });
  await flag("Before");
  return { proxy, server, token, flag };
}

// Each of these waits for seconds, and none is busy meanwhile.
describe.concurrent("when PostgreSQL is silent", () => {
  test("after a failover, a request fails within seconds, and then requests and streams work", async ({ world }) => {
    const { proxy, server, token, flag } = await serverBehindProxy(world);
    const stream = await server.stream(token, "?feeds=inbox");
    const revisions = () => new Set(stream.events.flatMap(({ data }) => data[SHOP.key] ?? []));
    await until(() => revisions().size === 1);

    proxy.silence();
    const start = performance.now();
    expect((await flag("During")).status).toBe(503);
    expect(performance.now() - start).toBeLessThan(10_000);
    await until(async () => (await flag("After")).status === 200);
    await until(() => revisions().size === 2);
  });

  test("/healthz says so, until it is back", async ({ world }) => {
    const { proxy, server } = await serverBehindProxy(world);
    proxy.silence({ newOnesToo: true });
    expect((await server.send("/healthz")).status).toBe(503);
    proxy.restore();
    await until(async () => (await server.send("/healthz")).status === 200);
  });

  test("SIGTERM still ends the server", async ({ world }) => {
    const { proxy, server, flag } = await serverBehindProxy(world);
    proxy.silence({ newOnesToo: true });
    flag("During").catch(() => {});
    expect(await server.stop()).toBe(0);
  });

  test("a query that is only slow is left to finish", async ({ world }) => {
    const { read } = await storageIn(world).use(ACCESS);
    const slow = read.selectNoFrom(({ fn, lit }) => fn("pg_sleep", [lit(4)]).as("slept"));
    expect(await slow.execute()).toHaveLength(1);
  });

  test("a transaction that is cut off lets go of its locks", async ({ world }) => {
    const url = world.env.AGENT_INBOX_DATABASE_URL;
    const proxy = await startTcpProxy(world, url);
    const { write } = await storageIn(world, { AGENT_INBOX_DATABASE_URL: proxy.url }).use(ACCESS);
    await expect(write(["a lock"], async () => proxy.silence())).rejects.toMatchObject({ code: "unavailable" });
    await query(url, "select pg_advisory_xact_lock(hashtextextended('a lock', 0))");
  });
});
