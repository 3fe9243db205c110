import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "vitest";
import { test } from "../harness/test.ts";

test("status is silent until something waits, then counts this project or all", async ({ world }) => {
  expect(await world.cli(["status"])).toEqual({ code: 0, stdout: "", stderr: "" });
  await world.cli(["add", "Here", "--blocking"]);
  await world.cli(["add", "Later"]);
  await world.cli(["snooze", "2"]);
  await world.cli(["add", "There"], { cwd: world.home });
  expect((await world.cli(["status"])).stdout).toBe("⚑ 1 (1 blocking)\n");
  expect(JSON.parse((await world.cli(["status", "--all", "--json"])).stdout)).toEqual({
    waiting: 2,
    blocking: 1,
    snoozed: 1,
    unreadable: 0,
  });
});

test("a damaged file shows in the status line itself", async ({ world }) => {
  await world.cli(["add", "Here"]);
  writeFileSync(world.file(), "[]");
  expect(await world.cli(["status"])).toEqual({
    code: 1,
    stdout: "⚠ inbox unreadable\n",
    stderr: expect.stringContaining(world.file()),
  });
});

test("status does not pass an agent's damaged record off as nothing waiting", async ({ world }) => {
  mkdirSync(`${world.folder}/agents`, { recursive: true });
  writeFileSync(`${world.folder}/agents/c0000000.json`, "{");
  expect(await world.cli(["status"])).toEqual({ code: 0, stdout: "⚠ 1 unknown\n", stderr: "" });
  const { stdout } = await world.cli(["status", "--json"]);
  expect(JSON.parse(stdout)).toEqual({ waiting: 0, blocking: 0, snoozed: 0, unreadable: 1 });
});
