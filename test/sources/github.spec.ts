import { expect, onTestFinished, vi } from "vitest";
import { test } from "../harness/test.ts";
import { count, openDesk } from "./desk.ts";
import { startGithub } from "./services/github.ts";

async function start(world) {
  const desk = await openDesk(world);
  return { desk, github: await desk.connect(startGithub) };
}

test("a thread shows where it is from, why it came and its page on the web, whatever its kind", async ({ world }) => {
  const { desk, github } = await start(world);
  github.notify(7, "Add refunds");
  github.notify(8, "", { reason: "a_new_reason", subject: { title: "CI failed", type: "NewKind", url: null } });
  await desk.sync();
  expect(await desk.notifications()).toMatchObject([
    { title: "CI failed", reason: "a_new_reason", place: "acme/shop", url: `${github.site}/acme/shop` },
    { title: "Add refunds", status: "Unread", place: "acme/shop#7", url: `${github.site}/acme/shop/pull/7` },
  ]);
});

test("every page is read, even when many threads share a second or some are read meanwhile", async ({ world }) => {
  const { desk, github } = await start(world);
  const threads = count(230, (id) => github.notify(id, undefined, { isTied: id > 20 && id < 140 }));
  github.once(async (proceed) => {
    const reply = structuredClone(await proceed());
    for (const thread of threads.slice(-10)) thread.unread = false;
    return reply;
  });
  await desk.sync();
  expect(await desk.notifications()).toHaveLength(230);
});

test("nothing new costs one conditional request, and a little news costs one page", async ({ world }) => {
  const { desk, github } = await start(world);
  count(120, github.notify);
  await desk.sync();
  const idle = await github.during(desk.sync);
  expect(idle.map(({ headers }) => "if-modified-since" in headers)).toEqual([true]);
  github.notify(121);
  expect(await github.during(desk.sync)).toHaveLength(1);
  expect(await desk.notifications({ status: ["unread"] })).toHaveLength(121);
});

test("GitHub is not polled within its interval, and within the hour what was read there is read here", async ({
  world,
}) => {
  const { desk, github } = await start(world);
  github.pollSeconds = 60;
  const thread = github.notify(1);
  await desk.sync();
  thread.unread = false;
  expect(await github.during(async () => expect((await desk.sync())[0].restingMs).toBeGreaterThan(0))).toEqual([]);

  onTestFinished(() => vi.useRealTimers());
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_700_000 });
  await desk.sync();
  expect(await desk.shown()).toEqual(["Read Thread 1"]);
});

test("reading, deleting and unsubscribing reach GitHub, and only a deleted thread returns with news", async ({
  world,
}) => {
  const { desk, github } = await start(world);
  const [read, deleted, ignored] = count(3, github.notify);
  await desk.sync();
  await desk.act("Thread 1", "mark_read");
  await desk.act("Thread 2", "delete");
  await desk.act("Thread 3", "unsubscribe");
  expect([read, deleted, ignored]).toMatchObject([{ unread: false, done: false }, { done: true }, { ignored: true }]);

  github.notify(2);
  github.notify(3);
  await desk.sync();
  expect(await desk.shown()).toEqual(["Unread Thread 2", "Read Thread 1"]);
});

test.for([
  ["the hourly limit", () => ({ "x-ratelimit-remaining": 0, "x-ratelimit-reset": Date.now() / 1000 + 1200 }), "20m"],
  ["a secondary limit", () => ({ "retry-after": 300 }), "5m"],
  ["a secondary limit that names no time", () => ({}), "1m"],
])("a 403 for %s is waited out, with no request meanwhile", async ([, headers, wait], { world }) => {
  const { desk, github } = await start(world);
  github.once({ status: 403, headers: headers(), body: { message: "You have exceeded a rate limit" } });
  expect((await desk.sync())[0].error).toBe(`GitHub asks for fewer requests. Sync again in ${wait}.`);
  expect(await github.during(desk.sync)).toEqual([]);
});
