import { expect, vi } from "vitest";
import { waitForClosing } from "../../src/local/follow.ts";
import { openLocalStore } from "../../src/local/store.ts";
import { PERSON, SHOP } from "../fixtures/desk.ts";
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
