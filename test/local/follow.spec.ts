import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "vitest";
import { projectAt } from "../../src/inbox/project.ts";
import { follow } from "../../src/local/follow.ts";
import { openLocalStore } from "../../src/local/store.ts";
import { test } from "../harness/test.ts";
import { until } from "../harness/until.ts";

test("a burst of new lists does not make a follower read every project once for each of them", async ({ world }) => {
  mkdirSync(world.folder, { recursive: true });
  const store = openLocalStore(world.folder);
  const counts = [];
  const following = await follow(store, undefined, async () => void counts.push((await store.projects()).length));
  world.onEnd(following.stop);
  // One look at the start, and one when the watcher is ready.
  await until(() => counts.length >= 2);

  for (let n = 0; n < 200; n++) {
    const { key, path } = projectAt(`/code/${n}`);
    writeFileSync(`${world.folder}/${key}.json`, JSON.stringify({ project: path, items: [{ n: 1, title: "One" }] }));
  }
  await until(() => counts.includes(200));
  expect(counts.length).toBeLessThan(20);
});
