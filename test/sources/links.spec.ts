import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "vitest";
import { takeOutcomes } from "../../src/inbox/agents/delivery.ts";
import { dispatch } from "../../src/inbox/store.ts";
import { onBothDatabases } from "../harness/databases.ts";
import { test } from "../harness/test.ts";
import { until } from "../harness/until.ts";
import { LAUNCHER } from "../harness/world.ts";
import { openSourcesAgent } from "./agent.ts";
import { startGithub } from "./services/github.ts";
import { startLinear } from "./services/linear.ts";

async function start(world, service) {
  const agent = await openSourcesAgent(world);
  const ask = (link, rest = {}) =>
    dispatch(agent.caller, {
      type: "flag",
      id: crypto.randomUUID(),
      request: { title: `Look at ${link}`, link, ...rest },
    });
  async function told() {
    await agent.sync();
    return (await takeOutcomes(agent.caller, {}))?.text;
  }
  return { agent, ask, told, service: await agent.connect(service) };
}

test.for([
  ["pull/5/files", { isPull: true, isMerged: true }, "done", "Pull request acme/shop#5 was merged."],
  ["pull/5", { isPull: true }, "dropped", "Pull request acme/shop#5 was closed without merging.`. Take that as a no."],
  ["issues/5", { isPull: true }, "dropped", "was closed without merging."],
  ["issues/5#issuecomment-1", { state_reason: "completed" }, "done", "Issue acme/shop#5 was closed as completed."],
  ["issues/5", { state_reason: "not_planned" }, "dropped", "was closed as not planned."],
])(
  "an item that links to %s, which ends as %o, is %s, and its agent hears why",
  async ([path, ending, status, words], { world }) => {
    const { ask, told, service: github } = await start(world, startGithub);
    github.subjects.set(5, { isPull: ending.isPull });
    await ask(`${github.site}/acme/shop/${path}`, { options: ["Approve", "Reject"] });
    expect(await told()).toBeUndefined();

    github.end(5, ending);
    const text = await told();
    expect(text).toContain(words);
    expect(text).toContain("A script (not the user in person)");
    expect(world.items()).toMatchObject([{ status, closedBy: "script" }]);
    expect(world.items()[0].choice).toBeUndefined();
  },
);

test("a Linear issue closes its item, and one of the same name in another workspace does not", async ({ world }) => {
  const { ask, told, service: linear } = await start(world, startLinear);
  const [completed, canceled] = [linear.addIssue(1), linear.addIssue(2)];
  for (const link of [
    completed.url,
    canceled.url,
    `${linear.site}/issue/ENG-404`,
    "https://linear.app/other/issue/ENG-1",
  ])
    await ask(link);
  linear.touch(completed, { state: { type: "completed" }, completedAt: new Date().toISOString() });
  linear.touch(canceled, { state: { type: "canceled" }, canceledAt: new Date().toISOString() });
  expect(await told()).toContain("Linear issue ENG-2 was canceled.");
  expect(world.items().map(({ status }) => status)).toEqual(["done", "dropped", "open", "open"]);
});

test("a secret, a follow-up to an old merge, an unseen repository and another host are left alone", async ({
  world,
}) => {
  const { agent, ask, service: github } = await start(world, startGithub);
  github.subjects.set(5, {}).set(6, {});
  await ask(`${github.site}/acme/shop/pull/5`, { envVar: "KEY", envFile: ".env" });
  for (const path of ["acme/shop/pull/6", "acme/private/pull/1"]) await ask(`${github.site}/${path}`);
  await ask("https://elsewhere.example/acme/shop/pull/5");
  github.end(5, { isMerged: true });
  github.end(6, { isMerged: true, at: Date.now() - 60_000 });
  expect(await agent.sync()).toMatchObject([
    { closed: [], error: undefined, warning: expect.stringContaining("acme/private/pull/1 cannot close itself") },
  ]);
});

onBothDatabases((test) => {
  test("an item that the person reopens stays open", async ({ world }) => {
    const { agent, ask, service: github } = await start(world, startGithub);
    github.subjects.set(5, {});
    await ask(`${github.site}/acme/shop/pull/5`);
    github.end(5, { isMerged: true });
    expect((await agent.sync())[0].closed).toHaveLength(1);
    await dispatch({ ...agent.caller, actor: { role: "person" } }, { type: "reopen", numbers: [1] });
    github.once(
      (proceed, request) => delete request.headers["if-none-match"] && proceed(),
      ({ path }) => path.includes("pulls"),
    );
    await agent.sync();
    expect(world.items()).toMatchObject([{ status: "open" }]);
  });
});

test.for([
  [{ options: ["Deploy", "Wait"] }, "Nobody answered the question, so this is not an approval."],
  [{ command: "npm run migrate" }, "That does not show that the command was run."],
])("a merge is not told as more than a merge to an agent that asked with %o", async ([asked, words], { world }) => {
  const { ask, told, service: github } = await start(world, startGithub);
  github.subjects.set(5, {});
  await ask(`${github.site}/acme/shop/pull/5`, asked);
  github.end(5, { isMerged: true });
  expect(await told()).toContain(words);
});

test("a link that its source fails on does not keep later items open", async ({ world }) => {
  const { agent, ask, service: github } = await start(world, startGithub);
  github.subjects.set(6, {});
  for (const number of [5, 6]) await ask(`${github.site}/acme/shop/pull/${number}`);
  github.end(6, { isMerged: true });
  github.once({ body: "<html>" }, ({ path }) => path.endsWith("/5"));
  expect(await agent.sync()).toMatchObject([{ closed: [{ n: 2 }], error: expect.stringContaining("failing") }]);
});

test("with no server, source watch closes an item, says so, and ends when told to", async ({ world }) => {
  const { ask, service: github } = await start(world, startGithub);
  github.subjects.set(5, {});
  await ask(`${github.site}/acme/shop/pull/5`);
  github.end(5);
  const child = spawn(process.execPath, [LAUNCHER, "source", "watch"], { env: world.env });
  world.onEnd(() => child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  await until(() => output.includes("shop 1 is dropped: Pull request acme/shop#5 was closed without merging."));
  child.kill();
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("links that GitHub always fails on keep no other item from closing", async ({ world }) => {
  const { ask, told, service: github } = await start(world, startGithub);
  for (const number of [1, 2, 3, 5]) await ask(`${github.site}/acme/shop/pull/${number}`);
  github.subjects.set(5, { isPull: true });
  github.end(5, { isMerged: true });
  github.failOn(({ path }) => /pulls\/[123]$/.test(path));
  expect(await told()).toContain("acme/shop#5 was merged");
});
