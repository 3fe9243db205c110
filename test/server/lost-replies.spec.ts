import { expect } from "vitest";
import { projectAt } from "../../src/inbox/project.ts";
import { revokeToken } from "../../src/server/tokens.ts";
import { onBothDatabases } from "../harness/databases.ts";
import { startServer } from "../harness/server.ts";
import { startTcpProxy } from "../harness/tcp-proxy.ts";
import { answering, connectionTo, flagging, machineIn } from "../harness/team.ts";
import { test } from "../harness/test.ts";

const SHOP = projectAt("example.com/acme/shop");
const ACTIONS = `/api/projects/${SHOP.key}/actions`;

test("a connected command whose reply is cut succeeds", async ({ world }) => {
  const server = await startServer(world);
  const proxy = await startTcpProxy(world, server.url);
  const machine = await machineIn(world, { ...(await connectionTo(server)), url: proxy.url });
  await machine.cli(["add", "Ship it?"]);

  proxy.cutReplyTo('"type":"close"');
  expect(await machine.cli(["answer", "1", "ship"])).toMatchObject({ code: 0, stderr: "" });
  proxy.cutReplyTo('"type":"reopen"');
  expect(await machine.cli(["reopen", "1"])).toMatchObject({ code: 0, stderr: "" });
});

onBothDatabases((test) => {
  test("a request that comes again under its idempotency key is applied once, whatever happened since", async ({
    world,
  }) => {
    const server = await startServer(world);
    const [alice, bob] = [await server.token(["person"]), await server.token(["person"])];
    const send = (action, key, { secret } = alice) =>
      server.send(ACTIONS, { token: secret, body: { action }, headers: { "idempotency-key": key } });
    await send(flagging({ title: "Ship it?" }), "a");

    const tries = await Promise.all([send(answering(1, "ship"), "b"), send(answering(1, "ship"), "b")]);
    expect(tries.map(({ body }) => body.items)).toMatchObject([[{ note: "ship" }], [{ note: "ship" }]]);
    expect((await send(answering(1, "ship"), "b", bob)).status).toBe(409);
    expect((await send(answering(1, "wait"), "b")).status).toBe(409);

    await send({ type: "reopen", numbers: [1] }, "c");
    expect((await send(answering(1, "ship"), "b")).body.inbox.items).toMatchObject([{ status: "open" }]);
  });

  test("a pairing request that comes again gets the same device, and nobody else gets one", async ({ world }) => {
    const server = await startServer(world);
    const { code } = await server.pairing();
    const pair = (key) => server.send("/api/pair", { body: { code }, headers: key && { "idempotency-key": key } });
    const [first, second] = await Promise.all([pair("a"), pair("a")]);
    expect(second).toMatchObject({ status: 200, body: { id: first.body.id, half: first.body.half } });
    expect([(await pair("b")).status, (await pair()).status]).toEqual([403, 403]);

    await revokeToken(server.storage, "local", first.body.id);
    expect((await pair("a")).status).toBe(403);
  });
});
