import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { CLAUDE } from "../harness/claude.ts";
import { testWith } from "../harness/test.ts";
import { NPM_ROUTES, pluginRoute } from "./routes.ts";

const test = testWith("npm", "tar", CLAUDE);

for (const [name, setUp] of Object.entries(NPM_ROUTES)) {
  test(`the command works after ${name}`, async ({ world }) => {
    const route = await setUp(world);
    await route.install();
    // The command outlives the plugin, whose folder goes with each update.
    rmSync(join(world.home, ".claude"), { recursive: true, force: true });

    await route.run("add", "Rotate the keys");
    expect(await route.run("list")).toContain("Rotate the keys");
  });
}

test("Claude Code installs the plugin from a git URL, and /inbox list works, with no Node", async ({ world }) => {
  const plugin = await pluginRoute(world);
  await plugin.install();
  await world.cli(["add", "Rotate the keys"]);

  expect(await plugin.run("list")).toContain("Rotate the keys");
  expect(existsSync(join(plugin.folder(), "node_modules"))).toBe(false);
});
