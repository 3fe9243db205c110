import { expect } from "vitest";
import { test } from "../harness/test.ts";

test("--help leads with the inbox, and keeps the optional parts for last", async ({ world }) => {
  const { stdout } = await world.cli(["--help"]);
  expect(stdout).toMatch(/The inbox:\n {2}list .*Setting up:.*\n {2}setup .*Optional.*\n {2}serve .*\n {2}mailbox /s);
  expect(stdout).not.toContain("Commands:");
});

test("a mistyped verb is answered with the nearest one, whatever stands around it", async ({ world }) => {
  for (const args of [["lsit"], ["lsit", "--json"], ["--project", ".", "lsit"]]) {
    const stderr = "agent-inbox: unknown command 'lsit'. Did you mean list?\n";
    expect(await world.cli(args)).toEqual({ code: 1, stdout: "", stderr });
  }
});

test("a verb's --help lists its own commands under one heading", async ({ world }) => {
  expect((await world.cli(["push", "--help"])).stdout).toMatch(/Commands:\n(?: {2}.+\n)+ {2}help .+\n$/);
});

test("a number alone shows the item, as /inbox 1 does, and never answers it", async ({ world }) => {
  await world.cli(["add", "Which port?"]);
  expect((await world.cli(["1"])).stdout).toContain("☐ 1 Which port?");
  expect(JSON.parse((await world.cli(["--project", ".", "#1", "--json"])).stdout)).toMatchObject({ n: 1 });
  expect((await world.cli(["1", "8080"])).stderr).toContain("or to answer, `agent-inbox answer 3 <words>`");
  expect(world.items()).toMatchObject([{ status: "open" }]);
});
