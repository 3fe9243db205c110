import { createHook } from "node:async_hooks";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { waitForClosing } from "../../src/local/follow.ts";
import { openLocalStore } from "../../src/local/store.ts";
import { watchFolder } from "../../src/local/watch.ts";
import { PERSON, SHOP } from "../fixtures/memory-inbox.ts";
import { test } from "../harness/test.ts";
import { until } from "../harness/until.ts";

test("an answer ends a wait where the system sends no file events, as on a network mount", async ({ world }) => {
  // These make chokidar poll once an hour, and use no events.
  vi.stubEnv("CHOKIDAR_USEPOLLING", "1");
  vi.stubEnv("CHOKIDAR_INTERVAL", "3600000");
  world.onEnd(() => vi.unstubAllEnvs());
  const store = openLocalStore(world.folder);
  const [item] = (await store.dispatch(SHOP, { type: "flag", id: "1", request: { title: "One" } }, PERSON)).items;
  const find = vi.spyOn(store, "find");
  const waiting = waitForClosing({ store, project: SHOP }, item, Infinity);
  // One look at the start, and one when the watcher is ready.
  await until(() => find.mock.settledResults.filter(({ type }) => type === "fulfilled").length >= 2);

  await openLocalStore(world.folder).dispatch(
    SHOP,
    { type: "close", numbers: [1], status: "done", words: "yes" },
    PERSON,
  );
  expect(await waiting).toMatchObject({ note: "yes" });
});

test("a write in a large, linked folder is reported by name, without a look at every file", async ({ world }) => {
  const [folder, link] = [join(world.root, "lists"), join(world.root, "link")];
  mkdirSync(folder);
  symlinkSync(folder, link);
  for (let index = 0; index < 200; index++) writeFileSync(join(folder, `${index}.json`), "");
  const reported = [];
  world.onEnd(watchFolder(link, (name) => reported.push(name)));
  await until(() => reported.length > 0);

  let fileCalls = 0;
  const counter = createHook({ init: (_, type) => type.startsWith("FSREQ") && fileCalls++ }).enable();
  world.onEnd(() => counter.disable());
  for (const name of ["1.json", "2.json", "3.json", "4.json"]) {
    writeFileSync(join(folder, `${name}.lock`), "");
    writeFileSync(join(folder, name), "{}");
    rmSync(join(folder, `${name}.lock`));
    await until(() => reported.includes(name));
  }
  expect(fileCalls).toBeLessThan(200);
});
