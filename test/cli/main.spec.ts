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
