import { expect, vi } from "vitest";
import { openMachineFiles } from "../../src/inbox/remote/machine-files.ts";
import { nodeDisk } from "../../src/local/disk.ts";
import { test } from "../harness/test.ts";

test("a machine has one secret for each server, and one relay, which is replaced when it dies", async ({ world }) => {
  const open = (url = "https://one.example") => openMachineFiles(nodeDisk, world.folder, url);
  const [mod, node, other] = [open(), open(), open("https://two.example")];
  const [first, second, third] = await Promise.all([mod, node, other].map((files) => files.secret()));
  expect([first === second, first === third]).toEqual([true, false]);

  const held = [await mod.holdLease(false), await node.holdLease(true), await mod.holdLease(false)];
  expect(held).toEqual([true, true, false]);
  vi.setSystemTime(Date.now() + 10_000);
  world.onEnd(() => vi.useRealTimers());
  expect(await mod.holdLease(false)).toBe(true);
});
