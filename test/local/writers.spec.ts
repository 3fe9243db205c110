import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect } from "vitest";
import { startClaude } from "../harness/claude.ts";
import { testWith } from "../harness/test.ts";
import { until } from "../harness/until.ts";
import { REPOSITORY } from "../harness/world.ts";

const test = testWith("tmux", "ps");
const EACH = 6;

const acknowledgedIn = (text) =>
  [...text.matchAll(/Added (\d+) \((.+?)\)/g)].map(([, n, title]) => ({ n: Number(n), title }));

function startWriter(world, program, name, fate) {
  const options = { cwd: world.project, env: world.env, stdio: ["pipe", "pipe", "inherit"] };
  const child = spawn(process.execPath, [program, name, `${EACH}`, fate], options);
  const writer = { child, output: "", ended: once(child, "close") };
  child.stdout.on("data", (text) => {
    writer.output += text;
  });
  world.onEnd(() => child.kill("SIGKILL"));
  return writer;
}

/** A command that is refused because the lock stayed busy is not acknowledged, and is typed anew. */
async function addFromClaude(claude, count) {
  let screen = "";
  for (let tries = 1; acknowledgedIn(screen).length < count; tries++) {
    await claude.enter(`/inbox add claude.${tries}`);
    await until(
      async () => {
        screen = await claude.screen();
        return screen.match(/Added \d|Other writers kept/g)?.length === tries;
      },
      claude.screen,
      { everyMs: 100 },
    );
  }
  return screen;
}

test("32 writers lose no item and reuse no number, though two are killed and one is paused in the lock", async ({
  world,
}) => {
  const outfile = join(world.root, "writer.mjs");
  const entryPoints = [join(REPOSITORY, "test/fixtures/writer.ts")];
  await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "node" });
  await world.cli(["add", "First"]);
  const claude = await startClaude(world, { rows: 70 });
  const fates = ["pause", "die-in-draft", "die-holding", ...Array(28).fill("live")];
  const writers = fates.map((fate, index) => startWriter(world, outfile, `writer${index}`, fate));
  const [sleeper, ...others] = writers;
  await until(() => writers.every(({ output }) => output.includes("ready")));

  sleeper.child.stdin.end();
  await until(async () => (await world.run(["ps", "-o", "stat=", "-p", `${sleeper.child.pid}`])).stdout.includes("T"));
  expect(existsSync(`${world.file()}.lock`)).toBe(true);
  expect(readdirSync(join(world.folder, "tmp"))).toHaveLength(1);

  for (const { child } of others) child.stdin.end();
  const typing = addFromClaude(claude, 3);
  // Reading the file all the while also shows that it always parses.
  await until(() => world.items().length > 20);
  sleeper.child.kill("SIGCONT");
  const screen = await typing;
  const endings = await Promise.all(writers.map(({ ended }) => ended));

  expect(endings.map(([code, signal]) => signal ?? code)).toEqual([0, "SIGKILL", "SIGKILL", ...Array(28).fill(0)]);
  const acknowledged = [screen, ...writers.map(({ output }) => output)].flatMap(acknowledgedIn);
  expect(acknowledged).toHaveLength(3 + 29 * EACH + 2 * 2);
  const stored = world.items().map(({ n, title }) => ({ n, title }));
  expect(stored).toEqual(expect.arrayContaining(acknowledged));
  expect(stored.map(({ n }) => n)).toEqual(stored.map((_, index) => index + 1));
  expect(new Set(stored.map(({ title }) => title)).size).toBe(stored.length);
});
