import { expect } from "vitest";
import { CODEX, prepareCodex, startCodex } from "../../harness/codex.ts";
import { startGitServer } from "../../harness/git-server.ts";
import { testWith } from "../../harness/test.ts";

const test = testWith("tmux");

test("installed by Codex from a git URL, the plugin flags with no approval, notes and wakes", async ({ world }) => {
  const model = await prepareCodex(world, { plugins: true });
  const url = await startGitServer(world);
  expect(await world.run([CODEX, "plugin", "marketplace", "add", url])).toMatchObject({ code: 0 });
  expect(await world.run([CODEX, "plugin", "add", "agent-inbox@agent-inbox"])).toMatchObject({ code: 0 });
  // Otherwise Codex refreshes its copy at the first start, and then wants the hooks trusted a second time.
  expect(await world.run([CODEX, "plugin", "marketplace", "upgrade"])).toMatchObject({ code: 0 });
  expect((await world.cli(["doctor"])).stdout).toContain("✓ Codex: Has the plugin.");
  expect((await world.cli(["setup", "--yes"])).stdout).toContain("needs nothing more");

  await world.cli(["add", "Rotate the key"]);
  const cwd = world.worktree("feat/orders");
  const codex = await startCodex(world, model, { cwd });
  expect((await codex.flag({ title: "Which database?", blocking: true })).news).toContain("Rotate the key");
  expect(world.items()[1]).toMatchObject({ source: "codex", checkout: cwd, branch: "feat/orders" });
  expect(model.requests[0].all).toContain("agent-inbox:set-up");
  await world.cli(["answer", "2", "use Postgres"]);
  await codex.shows(/news of #2.*• OK/s);
  await model.hears("use Postgres");

  await world.run([CODEX, "exec", "Use $agent-inbox:set-up for our server."]);
  await model.hears("agent-inbox connect URL");
});
