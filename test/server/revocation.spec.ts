import { expect } from "vitest";
import { agentAt } from "../harness/agents.ts";
import { onBothDatabases } from "../harness/databases.ts";
import { ALLOW_LOOPBACK, startReceiver } from "../harness/receiver.ts";
import { startServer } from "../harness/server.ts";

onBothDatabases((test) => {
  test("revoking a credential ends its pairing links, presence and webhooks, and nobody else's", async ({ world }) => {
    Object.assign(world.env, ALLOW_LOOPBACK, { AGENT_INBOX_ENCRYPTION_KEY: "correct horse" });
    const [server, receiver] = [await startServer(world), await startReceiver(world)];
    const [lost, kept] = [await server.token(["person"]), await server.token(["person"], { subject: "alice" })];
    const codeFrom = async ({ secret }) => (await server.send("/api/pairings", { token: secret, body: {} })).body.code;
    const codes = [await codeFrom(lost), await codeFrom(kept), (await server.pairing()).code];
    const [ada, bob] = [await agentAt(server, "ada"), await agentAt(server, "bob")];
    for (const [name, agent] of Object.entries({ ada, bob })) {
      await agent.call("agent_register", { name });
      await agent.call("webhook_subscribe", { url: receiver.url });
    }

    // Revoking needs no key.
    const env = { AGENT_INBOX_ENCRYPTION_KEY: "" };
    for (const { id } of [lost, ada]) expect((await world.cli(["token", "revoke", id], { env })).code).toBe(0);

    const pairings = [];
    for (const code of codes) pairings.push(await server.send("/api/pair", { body: { code, name: "Safari" } }));
    expect(pairings).toMatchObject([
      { status: 403 },
      { body: { subject: "Safari", pairedBy: "alice" } },
      { body: { subject: "Safari (2)" } },
    ]);
    const { agents } = await bob.call("msg_list_agents");
    expect(agents.filter(({ online }) => online)).toMatchObject([{ name: "bob" }]);
    expect((await server.send("/api/webhooks", { token: kept.secret })).body.webhooks).toMatchObject([
      { owner: "bob" },
    ]);
    const successor = await agentAt(server, "ada");
    expect(await successor.call("agent_register", { name: "ada" })).toMatchObject({ registered: true });
  });

  test("revoking a device revokes those that were paired from it, but not the one that asks", async ({ world }) => {
    const server = await startServer(world);
    async function pairDevice(name, from) {
      const { code } = from ? (await from.send("/api/pairings", { body: {} })).body : await server.pairing();
      const { body, headers } = await server.send("/api/pair", { body: { code, name } });
      const credential = { cookie: headers["set-cookie"][0].split(";")[0], "agent-inbox-device": body.half };
      return { id: body.id, send: (path, options) => server.send(path, { ...options, headers: credential }) };
    }
    const lost = await pairDevice("Lost");
    const [mine, middle] = [await pairDevice("Mine", lost), await pairDevice("Middle", lost)];
    const [tablet, stranger] = [await pairDevice("Tablet", mine), await pairDevice("Stranger", middle)];
    const statuses = () =>
      Promise.all([mine, tablet, stranger].map(async ({ send }) => (await send("/api/session")).status));

    await middle.send("/api/session", { method: "DELETE" });
    expect(await statuses()).toEqual([200, 200, 200]);
    expect((await mine.send("/api/tokens")).body.find(({ id }) => id === lost.id).alsoRevokes).toEqual(["Stranger"]);
    await mine.send(`/api/tokens/${lost.id}`, { method: "DELETE" });
    expect(await statuses()).toEqual([200, 200, 401]);

    expect((await world.cli(["token", "revoke", mine.id])).stdout).toContain("(Tablet), paired by Mine.");
    expect(await statuses()).toEqual([401, 401, 401]);
  });
});
