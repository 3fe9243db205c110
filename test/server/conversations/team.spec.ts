import { afterAll, beforeAll, describe, expect } from "vitest";
import { conversationIdOf } from "../../../src/inbox/conversations/conversation.ts";
import { projectAt } from "../../../src/inbox/project.ts";
import { AWAY_MS } from "../../../src/inbox/remote/machine-protocol.ts";
import { nodeNetwork } from "../../../src/local/network.ts";
import { CONVERSATIONS } from "../../../src/server/conversations/tables.ts";
import { saveSettings } from "../../../src/server/push/settings.ts";
import { revokeToken } from "../../../src/server/tokens.ts";
import { conversationStoreContract } from "../../fixtures/conversation-store-contract.ts";
import { answering, fakeHost, MIGRATE, PERSON, telling } from "../../fixtures/conversations.ts";
import { clientOf, connectedMachine, pairedBrowser, personOn } from "../../harness/machines.ts";
import { startNtfy } from "../../harness/ntfy.ts";
import { freshDatabase, hasPostgres } from "../../harness/postgres.ts";
import { startServer } from "../../harness/server.ts";
import { AGENT, flagging, remoteStore } from "../../harness/team.ts";
import { test, testWith } from "../../harness/test.ts";
import { until } from "../../harness/until.ts";
import { createWorld } from "../../harness/world.ts";

const TEXTS = /db:migrate|Add orders/;

// Each test has a team of its own on the same two processes. Machines use the first, and people the second.
describe.skipIf(!hasPostgres())("on a team server with two processes", () => {
  let [shared, first, second] = [];
  beforeAll(async () => {
    shared = createWorld();
    shared.env.AGENT_INBOX_DATABASE_URL = await freshDatabase(shared);
    [first, second] = await Promise.all([startServer(shared), startServer(shared)]);
  });
  afterAll(() => shared?.end());

  async function alicesLaptop(world, settings = {}, parts = {}) {
    const team = crypto.randomUUID();
    const alice = await personOn(first, "alice", team);
    const laptop = await connectedMachine(world, { ...alice.connection, ...settings }, parts);
    return { ...alice, team, laptop, own: clientOf(second, alice.person.secret) };
  }

  async function waiting(world, settings = {}, parts = {}) {
    const alice = await alicesLaptop(world, settings, parts);
    const host = await fakeHost(alice.laptop.store, { tmux: { socket: "/tmp/tmux-1/default", pane: "%1" } });
    const asked = await host.ask();
    await until(async () => (await alice.own.list())[0]?.state === "waiting");
    return { ...alice, ...asked, host };
  }

  const storedText = async (team) => {
    const { read } = await first.storage.use(CONVERSATIONS);
    return JSON.stringify(await read.selectFrom("conversation_records").selectAll().where("team", "=", team).execute());
  };

  conversationStoreContract(test, async (world) => {
    const { laptop, connection } = await alicesLaptop(world);
    const desk = await connectedMachine(world, { ...connection, url: second.url, machine: "desk" });
    await desk.store.list();
    return [laptop.store, desk.store];
  });

  test("only the bound token and its browsers see or answer: no teammate, namesake or agent", async ({ world }) => {
    const { team, agent, own, host, prompt } = await waiting(world);
    const [bob, namesake] = [await personOn(first, "bob", team), await personOn(first, "alice", team)];
    const bobs = clientOf(second, bob.person.secret);
    const others = {
      agent: clientOf(second, agent.secret),
      bob: bobs,
      "bob's phone": await pairedBrowser(second, bobs),
      "a browser from the server's terminal": await pairedBrowser(second, undefined, team),
      namesake: clientOf(second, namesake.person.secret),
    };
    for (const [who, client] of Object.entries(others)) {
      const [shown] = await client.list();
      expect(shown, who).toMatchObject({ state: "waiting", machine: "alice-laptop", prompts: [] });
      expect([JSON.stringify(shown).match(TEXTS), !shown.isTeammates], who).toEqual([null, who === "namesake"]);
      for (const action of [
        answering(prompt),
        telling("Go"),
        { type: "stop" },
        { type: "dismiss", since: shown.since },
      ]) {
        expect((await client.act(host.id, action)).status, `${who}: ${action.type}`).toBe(403);
      }
    }
    expect(await storedText(team)).not.toMatch(/tmux|"pid/);

    const tablet = await pairedBrowser(second, await pairedBrowser(second, own));
    expect((await tablet.list())[0].prompts).toMatchObject([{ text: MIGRATE.text }]);
    expect((await tablet.act(host.id, answering(prompt))).body.conversation.prompts[0].answer).toBeDefined();
    await host.check();
    expect(host.got).toEqual({ decisions: [{ id: prompt.id, type: "allow" }], messages: [], stops: 0 });
  });

  test("a teammate's machine with the same agent token and conversation id changes nothing of mine", async ({
    world,
  }) => {
    const { team, connection, laptop, own, host, prompt } = await waiting(world);
    const bob = await personOn(first, "bob", team);
    const bobs = await connectedMachine(world, { ...bob.connection, agentToken: connection.agentToken });
    const { hostId } = await laptop.store.read(host.id);
    const twin = await fakeHost(bobs.store, { hostId });
    expect(conversationIdOf({ host: "claude-code", hostId })).toBe(twin.id);
    await until(async () => (await clientOf(second, bob.person.secret).list())[0].state === "working");
    expect((await own.act(host.id, answering(prompt))).status).toBe(200);
    await twin.exit({ keepsRecord: false });
    expect(await own.list()).toMatchObject([{ machine: "alice-laptop", prompts: [{ id: prompt.id }] }]);
  });

  test("without control only states leave the machine, and it refuses what a server sends anyway", async ({
    world,
  }) => {
    let planted = [];
    const sent = [];
    async function fetch(url, request) {
      sent.push(request.body);
      const reply = await nodeNetwork.fetch(url, request);
      const actions = JSON.parse(request.body ?? "{}").takesActions ? planted.splice(0) : [];
      return { ...reply, text: JSON.stringify({ ...JSON.parse(reply.text), isControlled: true, actions }) };
    }
    const { own, host, laptop, prompt } = await waiting(
      world,
      { control: undefined },
      { network: { ...nodeNetwork, fetch } },
    );
    const refused = await own.act(host.id, answering(prompt));
    expect(refused).toMatchObject({ status: 403, body: { message: expect.stringContaining("connect --control") } });

    planted = [answering(prompt), telling("Go")].map((action) => ({ id: action.id, conversationId: host.id, action }));
    await fakeHost(laptop.store);
    await until(() => sent.join().match(/"code":"forbidden"/g)?.length >= 2);
    await host.check();
    expect([host.got, sent.join().match(TEXTS)]).toEqual([{ decisions: [], messages: [], stops: 0 }, null]);
  });

  test("revoking the person's token deletes what was sent, and the machine carries on with states", async ({
    world,
  }) => {
    const { team, person, agent, host, laptop, prompt } = await waiting(world);
    expect(await storedText(team)).toMatch(TEXTS);
    await revokeToken(first.storage, team, person.id);
    expect(await storedText(team)).not.toMatch(TEXTS);
    await until(async () => (await clientOf(second, agent.secret).list())[0]?.state === "waiting");
    expect(await storedText(team)).not.toMatch(TEXTS);
    await laptop.store.dispatch(host.id, answering(prompt), PERSON);
    await host.check();
    expect(host.got.decisions).toHaveLength(1);
  });

  test("a silent machine's agents are gone, take no answer, and can be dismissed", async ({ world }) => {
    const { team, own, host, laptop, prompt } = await waiting(world);
    await laptop.stop();
    await (await first.storage.use(CONVERSATIONS)).write([], ({ sql }) => {
      const machines = sql.updateTable("conversation_machines").where("team", "=", team);
      return machines.set({ seen_at: Date.now() - AWAY_MS - 1 }).execute();
    });
    const [shown] = await own.list();
    expect(shown).toMatchObject({ state: "gone", prompts: [] });
    expect((await own.act(host.id, answering(prompt))).body.message).toContain("nothing was changed");
    await own.act(host.id, { type: "dismiss", since: shown.since });
    expect(await own.list()).toEqual([]);

    world.onEnd(await laptop.store.watch(() => {}, "none"));
    await until(async () => (await own.list())[0]?.prompts.length === 1);
    await host.check();
    expect(host.got.decisions).toEqual([]);
  });

  test("of an answer at the machine and one through the server, exactly one is given to the host", async ({
    world,
  }) => {
    const { own, host, laptop, close } = await waiting(world);
    await close();
    for (let round = 0; round < 6; round++) {
      const { prompt } = await host.ask();
      await until(async () => (await own.list())[0].prompts[0]?.id === prompt.id);
      const remote = own.act(host.id, answering(prompt));
      // In odd rounds the server's answer is first.
      if (round % 2) await remote;
      const local = await laptop.store.dispatch(host.id, answering(prompt, { type: "deny" }), PERSON).catch(() => {});
      expect((await remote).status).toBe(local ? 409 : 200);
      await host.check();
      expect(host.got.decisions.splice(0)).toMatchObject([{ id: prompt.id, type: local ? "deny" : "allow" }]);
    }
  });

  testWith("ntfy")("the team's topic hears of a blocking item, and of no prompt", async ({ world }) => {
    const [{ team, connection }, ntfy] = await Promise.all([waiting(world), startNtfy(world)]);
    await saveSettings(first.storage, team, {
      topicUrl: `${ntfy.url}/mine`,
      login: ntfy.login,
      delayMs: 0,
      hasDetails: false,
    });
    for (const title of ["First?", "Last?"]) {
      await remoteStore(connection).dispatch(projectAt("shop"), flagging({ title, blocking: true }), AGENT);
      await ntfy.arrival("mine", title);
    }
    expect(await ntfy.showing("mine")).toEqual(["1: First?", "2: Last?"]);
  });

  test("prompts too long for one request still show, and only a whole one can be allowed", async ({ world }) => {
    const { own, host } = await waiting(world);
    for (const letter of "語言語") await host.ask({ ...MIGRATE, text: letter.repeat(190_000) });
    const { prompts } = await until(async () => (await own.list()).find((each) => each.prompts.length === 4));
    const shown = prompts
      .slice(1)
      .map(({ text, unanswerableReason }) => [text.length === 190_000, !unanswerableReason]);
    expect(shown).toEqual([
      [true, true],
      [false, false],
      [false, false],
    ]);
    expect((await own.act(host.id, answering(prompts[2]))).status).toBe(409);
  });
});
