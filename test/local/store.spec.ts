import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { TOOLS } from "../../src/inbox/agents/tools.ts";
import { waitForClosing } from "../../src/local/follow.ts";
import { openLocalStore } from "../../src/local/store.ts";
import { agentActor, PERSON, SHOP } from "../fixtures/memory-inbox.ts";
import { storeContract } from "../fixtures/store-contract.ts";
import { test } from "../harness/test.ts";
import { until } from "../harness/until.ts";
import { LAUNCHER, REPOSITORY } from "../harness/world.ts";

const ORIGINALS = join(REPOSITORY, "test/fixtures/inboxes");
const NOBODY = 65534;

const flag = (store, title) => store.dispatch(SHOP, { type: "flag", id: title, request: { title } }, PERSON);

describe("the file store", () => storeContract(test, (world) => () => openLocalStore(world.folder)));

test.for(readdirSync(ORIGINALS))("%s opens whole under its name, and a write keeps it so", async (name, { world }) => {
  cpSync(ORIGINALS, world.folder, { recursive: true });
  const stored = () => JSON.parse(readFileSync(join(world.folder, name), "utf8"));
  const { project, nextN, items } = stored();
  const cli = async (...args) => (await world.cli(["--project", project, ...args])).stdout;

  const listed = [await cli("list", "--json"), await cli("list", "--closed", "--json")].flatMap((each) =>
    JSON.parse(each),
  );
  expect(listed.sort((a, b) => a.n - b.n)).toEqual(items);
  expect(await cli("add", "New")).toBe(`Added ${nextN} (New).\n`);
  expect(stored().items.slice(0, -1)).toEqual(items);
});

test("the folder and the file are their owner's alone", async ({ world }) => {
  await world.cli(["add", "One"]);
  expect([world.folder, world.file()].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test("in a read-only home the tool call fails with the path and AGENT_INBOX_DIR", async ({ world }) => {
  const caller = { store: openLocalStore(world.folder), project: SHOP, actor: agentActor("one") };
  chmodSync(world.root, 0o755);
  chmodSync(world.home, 0o555);
  // Permissions do not bind root.
  const user = process.geteuid();
  process.seteuid(user || NOBODY);
  const refusal = await TOOLS[0].run({ title: "One" }, { caller, deliveryState: {} }).catch((error) => error.message);
  process.seteuid(user);
  chmodSync(world.home, 0o755);
  expect(refusal).toMatch(new RegExp(`^Cannot write ${world.folder}/shop-.*EACCES.*AGENT_INBOX_DIR`));
});

test("a write that runs out of room fails in one line, and leaves the file as it was", async ({ world }) => {
  await world.cli(["add", "One"]);
  const before = readFileSync(world.file(), "utf8");
  const add = [process.execPath, LAUNCHER, "add", "Two", "--detail", "x".repeat(4000)];
  const { code, stderr } = await world.run(["sh", "-c", 'ulimit -f 2; exec "$@"', "sh", ...add]);
  expect({ code, stderr }).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^.*Cannot write .*AGENT_INBOX_DIR.*\n$/),
  });
  expect(readFileSync(world.file(), "utf8")).toBe(before);
  expect(readdirSync(world.folder, { recursive: true })).toHaveLength(3);
});

test("an inbox folder that is a link to nowhere is named as the fault", async ({ world }) => {
  symlinkSync(join(world.root, "unmounted"), world.folder);
  await expect(flag(openLocalStore(world.folder), "One")).rejects.toMatchObject({ code: "unavailable" });
});

test("the watcher carries on when the file or its folder is deleted, or saved in place", async ({ world }) => {
  const folder = join(world.home, "not/yet/there");
  const store = openLocalStore(folder);
  let titles;
  world.onEnd(
    await store.watch(async () => {
      titles = (await store.read(SHOP)).items.map(({ title }) => title).join();
    }),
  );
  const sees = (expected) => until(() => titles === expected);

  for (const doomed of [store.locationOf(SHOP), folder, join(world.home, "not")]) {
    await flag(store, doomed);
    await sees(doomed);
    rmSync(doomed, { recursive: true });
    await sees("");
  }
  mkdirSync(folder, { recursive: true });
  for (const title of ["By hand", "And again"]) {
    writeFileSync(store.locationOf(SHOP), `\ufeff{"items": [\r\n{"n": 1, "title": "${title}"}]}\r\n`);
    await sees(title);
  }
});

test("waiting for a clicked item ends only once the click can no longer be undone", async ({ world }) => {
  const store = openLocalStore(world.folder);
  const [item] = (await flag(store, "One")).items;
  const waiting = waitForClosing({ store, project: SHOP }, item, Infinity);
  await store.dispatch(SHOP, { type: "close", numbers: [1], status: "done", undoable: true }, PERSON);
  const { status, undoUntil } = await waiting;
  expect(status).toBe("done");
  expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(undoUntil));
});

test("after the file is deleted, a waiter never takes the answer to a new item with its number", async ({ world }) => {
  const store = openLocalStore(world.folder);
  const [item] = (await flag(store, "Old")).items;
  rmSync(world.folder, { recursive: true });
  await flag(store, "New");
  await store.dispatch(SHOP, { type: "close", numbers: [1], status: "done" }, PERSON);
  expect(await waitForClosing({ store, project: SHOP }, item, 0)).toMatchObject({ title: "Old", status: "open" });
});
