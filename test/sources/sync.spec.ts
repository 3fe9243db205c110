import { spawn } from "node:child_process";
import { once } from "node:events";
import fc from "fast-check";
import { expect } from "vitest";
import { addSource, removeSource } from "../../src/sources/accounts.ts";
import { watchSources } from "../../src/sources/context.ts";
import { statusAfter } from "../../src/sources/merge-status.ts";
import { NOTIFICATION_STATUSES } from "../../src/sources/model.ts";
import { onBothDatabases } from "../harness/databases.ts";
import { test } from "../harness/test.ts";
import { LAUNCHER } from "../harness/world.ts";
import { count, openSourcesAgent } from "./agent.ts";
import { startGithub } from "./services/github.ts";
import { startService } from "./services/service.ts";
import { startTodoist } from "./services/todoist.ts";

async function start(world, threads = 1) {
  const agent = await openSourcesAgent(world);
  const github = await agent.connect(startGithub);
  count(threads, github.notify);
  await agent.sync();
  return { agent, github };
}

const isChange = ({ method }) => method !== "GET";

onBothDatabases((test) => {
  test("a sync that is killed half-way resumes at once, with no gap and no duplicate", async ({ world }) => {
    const agent = await openSourcesAgent(world);
    const github = await agent.connect(startGithub);
    count(180, github.notify);
    const child = spawn(process.execPath, [LAUNCHER, "source", "sync"], { env: world.env, stdio: "ignore" });
    github.times(2, (proceed) => proceed());
    github.once(() => child.kill("SIGKILL") && "hang up");
    await once(child, "exit");
    expect(await agent.notifications()).toHaveLength(99);

    github.notify(181);
    const resumed = await github.during(agent.sync);
    expect(resumed.map(({ query }) => "before" in query)).toEqual([true, true, false]);
    expect((await agent.shown()).reverse()).toEqual(count(181, (id) => `Unread Thread ${id}`));
  });

  test("an action taken offline shows at once, and happens once however many syncs race", async ({ world }) => {
    const { agent, github } = await start(world);
    github.setDown(true);
    expect(await agent.act("Thread 1", "delete")).toMatchObject({
      queued: 1,
      warning: expect.stringContaining("Cannot reach"),
    });
    expect(await agent.shown()).toEqual([]);

    github.setDown(false);
    const others = [await openSourcesAgent(world), await openSourcesAgent(world)];
    await Promise.all([agent, ...others].map((each) => each.sync()));
    expect(github.requests.filter(isChange)).toMatchObject([{ method: "DELETE", path: "/notifications/threads/1" }]);
    expect(await agent.sources()).toMatchObject([{ queued: 0, error: undefined }]);
  });

  test("one team sees and changes nothing of another's", async ({ world }) => {
    const { agent, github } = await start(world);
    const other = await openSourcesAgent(world, { team: "other" });
    (await agent.connect(startTodoist)).addItem({ content: "Private" });
    await agent.sync();
    const [[{ id: notification_id }], [{ id: task_id }]] = [await agent.notifications(), await agent.tasks()];
    expect([await other.shown(), await other.tasks(), await other.sources()]).toEqual([[], [], []]);
    expect((await other.tool("search_tasks", { matches: "private" })).tasks).toEqual([]);
    for (const name of [
      "get_notification",
      "act_on_notification",
      "create_task_from_notification",
      "get_task",
      "update_task",
    ]) {
      const args = { notification_id, task_id, action: "delete", patch: { status: "Done" } };
      await expect(other.tool(name, args)).rejects.toThrow("There is no");
    }
    await addSource(other.context, "github", { token: github.token, baseUrl: github.url });
    expect((await other.tool("bulk_act_notifications", { sources: ["github"], action: "delete" })).count).toBe(0);
    await removeSource(other.context, "github");
    expect(await agent.shown()).toEqual(["Unread Thread 1"]);
  });

  test("of many timers one makes each sync, and none before it is due, also after a failure", async ({ world }) => {
    const { agent, github } = await start(world);
    const desks = [agent, await openSourcesAgent(world), await openSourcesAgent(world)];
    const requests = async () =>
      (await github.during(() => Promise.all(desks.map((each) => each.sync({ ifDue: true }))))).length;
    expect(await requests()).toBe(0);
    await agent.age();
    expect([await requests(), await requests()]).toEqual([1, 0]);
    await agent.age();
    github.token = "revoked";
    expect([await requests(), await requests()]).toEqual([1, 0]);
  });

  test("a view that watches hears of a sync", async ({ world }) => {
    const { agent } = await start(world);
    let onChange;
    const heard = new Promise((resolve) => (onChange = resolve));
    world.onEnd(await watchSources(agent.context, () => onChange(true)));
    await (await openSourcesAgent(world)).sync();
    expect(await heard).toBe(true);
  });
});

test("an action that the source fails on waits, and the others go ahead", async ({ world }) => {
  const { agent, github } = await start(world, 3);
  github.once({ status: 500 }, isChange);
  expect(await agent.tool("bulk_act_notifications", { sources: ["github"], action: "delete" })).toMatchObject({
    count: 3,
    queued: 1,
    warning: expect.stringMatching(/^Could not delete “Thread \d”. It stays queued./),
  });
  expect(await agent.sync()).toMatchObject([{ sent: 1, queued: 0 }]);
});

test("a passing 5xx and a short Retry-After are tried again within the sync", async ({ world }) => {
  const { agent, github } = await start(world);
  github.notify(2);
  github.once({ status: 502, body: "<html>Bad gateway</html>" });
  github.once({ status: 429, headers: { "retry-after": 1 } });
  expect(await agent.sync()).toMatchObject([{ changed: 1, error: undefined }]);
});

test.for([
  ["401", 1, { status: 401, body: { message: "Bad credentials" } }, "agent-inbox source add github"],
  ["403", 1, { status: 403, body: { message: "Not accessible" } }, "GitHub refused (403 Not accessible)"],
  ["429", 1, { status: 429, headers: { "retry-after": 120 } }, "Sync again in 2m"],
  ["503", 3, { status: 503 }, "GitHub is failing (503)"],
  ["a login page", 1, { body: "<html>Sign in</html>" }, "not what its API describes"],
  ["a broken connection", 3, "hang up", "Cannot reach GitHub"],
])(
  "after %s on a later page, nothing is lost, the error shows, and other sources sync",
  async ([, times, reply, error], { world }) => {
    const { agent, github } = await start(world, 3);
    (await agent.connect(startTodoist)).addItem({ content: "Milk" });
    count(60, (id) => github.notify(id + 3));
    github.times(times, reply, ({ query }) => query.before);
    await agent.sync();
    expect(await agent.sources()).toMatchObject([{ error: expect.stringContaining(error) }, { error: undefined }]);
    expect((await agent.shown()).slice(-3)).toEqual(["Unread Thread 3", "Unread Thread 2", "Unread Thread 1"]);
    expect(await agent.tasks()).toHaveLength(1);
  },
);

test("actions wait out a revoked token, and go with the new one", async ({ world }) => {
  const { agent, github } = await start(world);
  github.token = "github-token-0002";
  await agent.act("Thread 1", "delete");
  await expect(removeSource(agent.context, "github")).rejects.toThrow("1 action did not reach GitHub yet");
  await addSource(agent.context, "github", { token: github.token });
  expect(await agent.sync()).toMatchObject([{ sent: 1 }]);
});

test("a source that is removed during a sync leaves nothing behind", async ({ world }) => {
  const { agent, github } = await start(world);
  github.notify(2);
  github.once((proceed) => removeSource(agent.context, "github").then(proceed));
  expect((await agent.sync())[0].error).toContain("removed meanwhile");
  expect(await agent.shown()).toEqual([]);
});

test("a token follows a redirect only on its own host, and is in no error or result", async ({ world }) => {
  const { agent, github } = await start(world);
  const elsewhere = await startService(world, () => ({ body: [] }));
  github.notify(2, `I pasted ${github.token}`);
  github.once({ status: 301, headers: { location: "/notifications" } });
  await agent.sync();
  github.times(3, { status: 302, headers: { location: `${elsewhere.url}/notifications` } });
  expect((await agent.sync())[0].error).toContain("302");
  expect(elsewhere.requests).toEqual([]);

  github.once({ status: 401, body: { message: `${github.token} is revoked` } });
  const said = JSON.stringify(await agent.tool("list_notifications", { trigger_sync: true }));
  expect(said.match(/\[token\]/g)).toHaveLength(2);
  expect(said).not.toContain(github.token);
});

test("hearing the same from a source twice changes nothing, and news always shows", () => {
  const status = fc.constantFrom(...NOTIFICATION_STATUSES);
  const said = fc.constantFrom("Unread", "Read", "Deleted");
  const known = fc.record({ status, remote_status: said, updated_at: fc.nat(2) });
  const remote = fc.record({ status: said, updatedAt: fc.integer({ min: 2, max: 3 }) });
  const property = fc.property(known, remote, fc.boolean(), status, (known, remote, isQueued, chosen) => {
    if (remote.updatedAt > known.updated_at) expect(statusAfter(known, remote, isQueued)).toBe(remote.status);
    const heard = { status: chosen, remote_status: remote.status, updated_at: remote.updatedAt };
    expect(statusAfter(heard, remote, isQueued)).toBe(chosen);
  });
  fc.assert(property, { seed: 1 });
});
