import { spawnSync } from "node:child_process";
import { test as base } from "vitest";
import { createWorld } from "./world.ts";

const isInstalled = (program) => spawnSync("sh", ["-c", 'command -v "$1"', "sh", program]).status === 0;

/** Returns a `test` that gives each test a `world` (world.ts), and skips, naming the program, if one of `programs` is missing. */
export function testWith(...programs) {
  const missing = ["git", ...programs].find((program) => !isInstalled(program));
  return base.extend({
    async world({ skip }, use) {
      skip(missing !== undefined, `${missing} is not installed`);
      const world = createWorld();
      await use(world);
      await world.end();
    },
  });
}

export const test = testWith();
