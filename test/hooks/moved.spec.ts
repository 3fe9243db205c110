import { execFileSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { startAnthropicModel } from "../harness/anthropic-model.ts";
import { CLAUDE, claudeEnvironment, startClaude } from "../harness/claude.ts";
import { test, testWith } from "../harness/test.ts";
import { REPOSITORY } from "../harness/world.ts";

testWith("tmux")("a conversation is woken after its repository is renamed under it", async ({ world }) => {
  const claude = await startClaude(world);
  await claude.flag({ title: "Which database?", blocking: true });
  const cwd = join(world.root, "store");
  renameSync(world.project, cwd);
  await world.cli(["answer", "1", "use Postgres"], { cwd });
  expect((await claude.model.hears("use Postgres")).news).toContain("Which database?");
});

test("Claude Code alone follows a rename, and does not take a copy for one", async ({ world }) => {
  const env = claudeEnvironment(world, await startAnthropicModel(world));
  const inbox = async (cwd, words) =>
    (await world.run([CLAUDE, "--plugin-dir", REPOSITORY, "-p", `/inbox ${words}`], { cwd, env })).stdout;
  await inbox(world.project, "add Renew the domain");
  const [copy, renamed] = [join(world.root, "copy"), join(world.home, "store")];
  execFileSync("cp", ["-a", world.project, copy]);
  renameSync(world.project, renamed);
  expect(await inbox(copy, "list")).not.toContain("Renew the domain");
  expect(await inbox(renamed, "list")).toContain("Renew the domain");
});
