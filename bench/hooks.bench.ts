// Each hook is run as a host runs it, spawn to exit, with its event on standard input. Runs alternate with
// `node -e 0`, so that both meet the same load. A wake is timed from the answering command's exit to the model's request.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { answering } from "../test/fixtures/conversations.ts";
import { claudeEnvironment, startClaude } from "../test/harness/claude.ts";
import { bash, DIALOG, startTrackedClaude } from "../test/harness/claude-waits.ts";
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

async function timeHook(world, report, what, eventOf, host = "codex") {
  const run = (args, input) => timed(() => spawnSync(process.execPath, args, { env: world.env, input }));
  const pairs = await repeat(RUNS, async (index) => {
    const event = { hook_event_name: "UserPromptSubmit", session_id: "one", cwd: world.project, ...eventOf(index) };
    return [await run([LAUNCHER, "hook", host], JSON.stringify(event)), await run(["-e", "0"])];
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

/** Resolves with the times from each reply of the model to its prompt's record, and from each allow to its tool's start. */
async function timePrompts(world) {
  claudeEnvironment(world, {});
  await world.cli(["setup", "claude-code", "--yes"]);
  const claude = await startTrackedClaude(world, { plugin: null });
  return repeat(WAKES, async (index) => {
    claude.model.script(bash(`touch made-${index}`), `Made ${index}.`);
    await claude.enter(`Make ${index}`);
    const prompt = await claude.recorded(({ prompts }) => prompts[0], 2);
    const shown = performance.now() - claude.model.requests.at(-1).at;
    await claude.shows(DIALOG);
    const started = await timed(async () => {
      await claude.act(answering(prompt, { type: "allow" }));
      await until(() => existsSync(join(world.project, `made-${index}`)), undefined, { everyMs: 2 });
    });
    await claude.reaches("finished");
    return { shown, started };
  });
}

/** Each is timed with a conversation that already has a record. */
const RECORD_HOOKS = [
  ["Claude Code's prompt hook", "claude-code", { prompt: "Go on" }],
  [
    "Claude Code's turn-end hook",
    "claude-code",
    { hook_event_name: "Stop", last_assistant_message: "Done. ".repeat(99) },
  ],
  ["Gemini CLI's after-tool hook", "gemini-cli", { hook_event_name: "AfterTool", tool_name: "write_file" }],
];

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
  await inWorld(async (world) => {
    for (const [what, host, event] of RECORD_HOOKS) await timeHook(world, report, what, () => event, host);
  });
  const prompts = await inWorld(timePrompts);
  const [shown, started] = ["shown", "started"].map((key) => median(prompts.map((each) => each[key])));
  report("The model's call to its stored prompt, mods off", ms(shown));
  report("An allow to its tool's start, mods off", ms(started), "200 ms", started <= 200);
  report("An answer to Claude Code's model, mods off", ms(median(await inWorld(timeWakes))));
}
