import { describe, expect } from "vitest";
import { projectAt } from "../../../src/inbox/project.ts";
import { createDatabaseStore } from "../../../src/server/team/store.ts";
import { INBOXES } from "../../../src/server/team/tables.ts";
import { storeContract } from "../../fixtures/store-contract.ts";
import { storageIn, testOn } from "../../harness/databases.ts";
import { query } from "../../harness/postgres.ts";
import { AGENT, answering, flagging, PERSON } from "../../harness/team.ts";

const test = testOn("postgres");
const SHOP = projectAt("example.com/acme/shop");

const storeIn = async (world, team = "local", env = {}) =>
  createDatabaseStore(await storageIn(world, env).use(INBOXES), team);
const rows = (world, text) => query(world.env.AGENT_INBOX_DATABASE_URL, text);

describe("the database store", () => storeContract(test, (world) => () => storeIn(world)));

test("two teams with the same project see nothing of each other, archived items included", async ({ world }) => {
  const [ours, theirs] = [await storeIn(world, "ours"), await storeIn(world, "theirs")];
  const numbers = Array.from({ length: 205 }, (_, index) => index + 1);
  await Promise.all(numbers.map((n) => ours.dispatch(SHOP, flagging({ title: `Ours ${n}` }), PERSON)));
  await ours.dispatch(SHOP, { type: "close", numbers, status: "done" }, PERSON);
  expect(await rows(world, "select n from inbox_archive")).toHaveLength(5);

  expect([await theirs.projects(), await theirs.history(SHOP, 9), await theirs.find(SHOP, 1)]).toEqual([
    [],
    [],
    undefined,
  ]);
  expect((await theirs.dispatch(SHOP, flagging({ title: "Theirs" }), PERSON)).inbox.items).toMatchObject([{ n: 1 }]);
});

test("of actions that arrive together, one that is refused takes no other with it", async ({ world }) => {
  const store = await storeIn(world);
  const actions = [flagging({ title: "One" }), answering(9, "no such item"), answering(1, "yes"), answering(1, "no")];
  const outcomes = await Promise.allSettled(actions.map((action) => store.dispatch(SHOP, action, PERSON)));
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual([undefined, "not-found", undefined, "conflict"]);
  expect((await (await storeIn(world)).read(SHOP)).items).toMatchObject([{ n: 1, note: "yes" }]);
});

test("a damaged list is a fault that hides no other, is never overwritten, and can be repaired", async ({ world }) => {
  const store = await storeIn(world);
  for (const project of [SHOP, SHOP, projectAt("api")]) {
    await store.dispatch(project, flagging({ title: crypto.randomUUID() }), AGENT);
  }
  await rows(world, "update inbox_lists set version = 'x', document = left(document, -20) where key like 'shop%'");
  expect(await store.projects()).toMatchObject([{ inbox: { nextN: 2 } }, { fault: expect.stringContaining("repair") }]);
  await expect(store.dispatch(SHOP, flagging({ title: "Three" }), AGENT)).rejects.toMatchObject({ code: "damaged" });

  expect(await store.repair(SHOP)).toMatchObject([{ saved: 2 }]);
  expect(await rows(world, "select document from inbox_backups")).toHaveLength(1);
  expect((await store.dispatch(SHOP, flagging({ title: "Three" }), AGENT)).items).toMatchObject([{ n: 3 }]);
});

test("a process that stalls while it holds a list loses its turn, and its write is not acknowledged", async ({
  world,
}) => {
  const [database, healthy] = [await storageIn(world).use(INBOXES), await storeIn(world)];
  await healthy.dispatch(SHOP, flagging({ title: "One" }), AGENT);
  const stalling = (work) => async (transaction) => {
    const result = await work(transaction);
    await healthy.dispatch(SHOP, answering(1, "healthy"), PERSON);
    return result;
  };
  const stalled = createDatabaseStore(
    { ...database, write: (locks, work) => database.write(locks, stalling(work)) },
    "local",
  );
  await expect(stalled.dispatch(SHOP, answering(1, "stalled"), PERSON)).rejects.toMatchObject({ code: "unavailable" });
  expect(await stalled.find(SHOP, 1)).toMatchObject({ note: "healthy" });
});

test("with a key, the database holds no item's words", async ({ world }) => {
  const env = { AGENT_INBOX_ENCRYPTION_KEY: "correct horse" };
  await (await storeIn(world, "local", env)).dispatch(SHOP, flagging({ title: "Merger plans" }), AGENT);
  expect(JSON.stringify(await rows(world, "select * from inbox_lists"))).not.toContain("Merger");
  expect(await (await storeIn(world, "local", env)).find(SHOP, 1)).toMatchObject({ title: "Merger plans" });
});
