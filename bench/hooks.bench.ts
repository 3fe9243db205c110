// Each hook is run as a host runs it, spawn to exit, with its event on standard input. Runs alternate with
// `node -e 0`, so that both meet the same load. A wake is timed from the answering command's exit to the model's request.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { claudeEnvironment, startClaude } from "../test/harness/claude.ts";
import { until } from "../test/harness/until.ts";
import { LAUNCHER } from "../test/harness/world.ts";
import { inWorld, median, ms, repeat, timed } from "./measure.ts";

const RUNS = 41;
const WAKES = 7;

async function fill(world, count) {
  await world.cli(["add", "Review the migration plan", "--detail", "It drops two columns. ".repeat(8)]);
  const inbox = JSON.parse(readFileSync(world.file(), "utf8"));
  const items = Array.from({ length: count }, (_, index) => ({
    ...inbox.items[0],
    id: crypto.randomUUID(),
    n: index + 1,
  }));
  writeFileSync(world.file(), JSON.stringify({ ...inbox, nextN: count + 1, items }));
}

async function timeHook(world, report, what, eventOf) {
  const run = (args, input) => timed(() => spawnSync(process.execPath, args, { env: world.env, input }));
  const pairs = await repeat(RUNS, async (index) => {
    const event = { hook_event_name: "UserPromptSubmit", session_id: "one", cwd: world.project, ...eventOf(index) };
    return [await run([LAUNCHER, "hook", "codex"], JSON.stringify(event)), await run(["-e", "0"])];
  });
  const [hook, node] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  report(what, `${ms(hook)}, ${(hook / node).toFixed(2)} × node -e 0`, "2.5 ×", hook <= 2.5 * node);
}

async function timeWakes(world) {
  claudeEnvironment(world, {});
  await world.cli(["setup", "claude-code", "--yes"]);
  const claude = await startClaude(world, { plugin: null });
  await until(async () => (await claude.turn()).body.tools.some(({ name }) => name.endsWith("flag_for_user")));
  return repeat(WAKES, async (index) => {
    await claude.flag({ title: `Question ${index}`, blocking: true });
    claude.model.script(`Woken ${index}.`);
    await world.cli(["answer", `${index + 1}`, `reply ${index}`]);
    const answeredAt = performance.now();
    const { at } = await claude.model.hears(`reply ${index}`);
    await claude.shows(`Woken ${index}.`);
    return at - answeredAt;
  });
}

export default async function ({ report }) {
  for (const count of [5, 500]) {
    await inWorld(async (world) => {
      await fill(world, count);
      const time = (what, eventOf) => timeHook(world, report, `${what}, ${count} open`, eventOf);
      await time("Prompt hook with nothing new", () => ({}));
      await time("Prompt hook with the whole list", (index) => ({ session_id: `new-${index}` }));
      await time("Start hook", () => ({ hook_event_name: "SessionStart", source: "startup" }));
    });
  }
  report("An answer to Claude Code's model, mods off", ms(median(await inWorld(timeWakes))));
}
