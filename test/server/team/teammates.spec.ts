import { expect } from "vitest";
import { projectAt } from "../../../src/inbox/project.ts";
import { endingOf, originOf } from "../../../src/inbox/view/facts.ts";
import { justClosedIn } from "../../../src/inbox/view/list-contents.ts";
import { createPairing } from "../../../src/server/pairing.ts";
import { testOn } from "../../harness/databases.ts";
import { startServer } from "../../harness/server.ts";
import { AGENT, answering, connectionTo, flagging, PERSON, remoteStore } from "../../harness/team.ts";

const SHOP = projectAt("example.com/acme/shop");

async function twoPeople(world) {
  const server = await startServer(world);
  const [alice, bob] = await Promise.all(
    ["alice", "bob"].map(async (subject) =>
      remoteStore({ ...(await connectionTo(server, { subject })), machine: subject }),
    ),
  );
  for (const title of ["One", "Two", "Three"])
    await alice.dispatch(SHOP, flagging({ title }), { ...AGENT, branch: "main" });
  return { server, alice, bob, undo: async (who) => (await who.dispatch(SHOP, { type: "undo" }, PERSON)).items[0].n };
}

testOn("postgres")("a teammate's closing has their name, and is not yours to undo", async ({ world }) => {
  const { alice, bob, undo } = await twoPeople(world);
  await alice.dispatch(SHOP, answering(1, "yes"), PERSON);
  await bob.dispatch(SHOP, { type: "snooze", numbers: [3], forMs: 600_000 }, PERSON);
  await bob.dispatch(SHOP, { ...answering(2, "no"), undoable: true }, PERSON);

  const [hers, his] = [await alice.read(SHOP), await bob.read(SHOP)];
  expect(hers.items.slice(0, 2).map(endingOf)).toEqual(["answered by you", "answered by bob"]);
  const clickedAt = Date.parse(his.items[1].closedAt);
  expect([justClosedIn(hers, clickedAt), justClosedIn(his, clickedAt)?.n]).toEqual([undefined, 2]);
  await expect(alice.dispatch(SHOP, answering(2, "yes"), PERSON)).rejects.toThrow("already done, by bob");

  expect(await undo(alice)).toBe(1);
  await expect(undo(alice)).rejects.toThrow("nothing of yours");
  expect([await undo(bob), await undo(bob)]).toEqual([2, 3]);
});

testOn("postgres")("an agent knows its own user's answers, from their phone too", async ({ world }) => {
  const { server, alice, bob } = await twoPeople(world);
  const connection = await connectionTo(server, { subject: "alice" });
  await alice.dispatch(SHOP, flagging({ title: "Four" }), AGENT);
  await alice.dispatch(SHOP, answering(1, "yes"), PERSON);
  await bob.dispatch(SHOP, answering(2, "yes"), PERSON);
  const ownLink = (await server.send("/api/pairings", { token: connection.personToken, body: {} })).body;
  const adminsLink = await createPairing(server.storage, { team: "local", teammate: "alice" }, new URL(server.url));
  for (const [n, { code }] of [
    [3, ownLink],
    [4, adminsLink],
  ]) {
    const paired = await server.send("/api/pair", { body: { code } });
    const headers = { cookie: paired.headers["set-cookie"][0].split(";")[0], "agent-inbox-device": paired.body.half };
    await server.send(`/api/projects/${SHOP.key}/actions`, { headers, body: { action: answering(n, "yes") } });
  }

  const { items } = await remoteStore(connection).read(SHOP);
  expect(items.map(endingOf)).toEqual(["you", "bob", "you", "you"].map((name) => `answered by ${name}`));
});

testOn("sqlite")("on one person's server, any of their tokens can undo", async ({ world }) => {
  const { alice: desk, bob: laptop, undo } = await twoPeople(world);
  await desk.dispatch(SHOP, answering(1, "yes"), PERSON);
  expect(await undo(laptop)).toBe(1);
});

testOn("sqlite")("a row from another machine says so, though the branch has the same name", async ({ world }) => {
  const { alice, bob } = await twoPeople(world);
  expect([await alice.find(SHOP, 1), await bob.find(SHOP, 1)].map(originOf)).toEqual(["main", "alice:main"]);
});
