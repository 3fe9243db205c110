// The real Claude Code runs under tmux with a scripted model, and its record is read and answered from this process.
// A turn is timed from the model's last reply to the request of a prompt that was queued behind it, and a tool call from
// one request to the next. Hosts with and without waits take turns, so that both meet the same load.
// `--races 200` runs the races between the host's dialog and an outside answer, which take about four minutes.
// `--only prompts` times the prompts and stops.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ALLOW, answering } from "../test/fixtures/conversations.ts";
import { startClaude } from "../test/harness/claude.ts";
import { runRaces } from "../test/harness/claude-races.ts";
import { bash, DIALOG, startTrackedClaude, TYPING_PAUSE_MS } from "../test/harness/claude-waits.ts";
import { until } from "../test/harness/until.ts";
import { inWorld, median, ms, percentile, repeat, timed } from "./measure.ts";

const ROUNDS = 15;
const CALLS = 10;
const WAITS_OFF = { env: { AGENT_INBOX_WAITS: "0" } };

const whenDone = (work) => work.then(() => performance.now());

async function timePrompts(world) {
  const claude = await startTrackedClaude(world);
  return repeat(ROUNDS, async (round) => {
    claude.model.script(sleep(TYPING_PAUSE_MS, bash(`touch outside-${round}`)), bash(`touch desk-${round}`));
    const shown = Promise.all([
      whenDone(until(async () => DIALOG.test(await claude.screen()), claude.screen, { everyMs: 1 })),
      whenDone(claude.recorded(({ prompts }) => prompts[0], 1)),
    ]);
    await claude.enter(`Make file ${round}.`);
    const [dialogAt, recordAt] = await shown;
    const [prompt] = await claude.prompts();
    await sleep(Math.random() * 300);
    const allow = await timed(async () => {
      await claude.act(answering(prompt, ALLOW));
      await until(() => existsSync(join(world.project, `outside-${round}`)), undefined, { everyMs: 1 });
    });
    await claude.recorded(({ prompts }) => prompts.length === 1 && prompts[0].id !== prompt.id);
    await sleep(500);
    const desk = await timed(() => claude.press("Enter").then(() => claude.recorded((r) => !r.prompts[0], 1)));
    await claude.reaches("finished");
    return { record: recordAt - dialogAt, allow, desk };
  });
}

async function timeTurn(claude, round) {
  let release;
  claude.model.script(
    new Promise((resolve) => {
      release = resolve;
    }),
  );
  await claude.enter(`First ${round}.`);
  await claude.model.hears(`First ${round}.`);
  await claude.enter(`Queued ${round}.`);
  await sleep(300);
  const releasedAt = performance.now();
  release("Done.");
  const { at } = await claude.model.hears(`Queued ${round}.`);
  await claude.hides("esc to interrupt");
  return at - releasedAt;
}

async function timeCalls(world, claude) {
  const file_path = join(world.project, "notes.txt");
  writeFileSync(file_path, "text");
  await claude.turn(...Array.from({ length: CALLS }, () => ({ tool: "Read", input: { file_path } })));
  const times = claude.model.requests.slice(-CALLS).map(({ at }) => at);
  return times.slice(1).map((at, index) => at - times[index]);
}

/** The medians of `measure` in each of the hosts, which take turns. */
async function compare(hosts, rounds, measure) {
  const all = await repeat(rounds, (round) => repeat(hosts.length, (index) => measure(hosts[index], round)));
  return hosts.map((_, index) => median(all.flatMap((round) => round[index])));
}

/** The size of the last request of a turn in which a prompt is answered at the desk. */
const bytesSent = (options) =>
  inWorld(async (world) => {
    const claude = await startClaude(world, options);
    claude.model.script(bash("touch made"), "Made it.");
    await claude.enter("Make it.");
    await claude.shows(DIALOG);
    await sleep(1000);
    await claude.press("Enter");
    await claude.shows("Made it.");
    const { system, tools, messages } = claude.model.requests.at(-1).body;
    return Buffer.byteLength(JSON.stringify({ system, tools, messages }));
  });

export default async function ({ report, option }) {
  const rounds = await inWorld(timePrompts);
  for (const [key, what, goal] of [
    ["record", "The host's dialog to its record", 100],
    ["allow", "An allow to the tool's first effect", 200],
    ["desk", "Yes at the desk to the prompt closing", 300],
  ]) {
    const times = rounds.map((round) => round[key]);
    report(what, `${ms(median(times))} (slowest ${ms(percentile(times, 1))})`, `${goal} ms`, median(times) <= goal);
  }
  if (option("only") === "prompts") return;

  await inWorld(async (world) => {
    const [on, off, bare] = await repeat(3, (index) => startClaude(world, [{}, WAITS_OFF, { plugin: null }][index]));
    const [calls, bareCalls] = await compare([on, bare], 5, (claude) => timeCalls(world, claude));
    report("Added to a tool call that asks nobody", `${ms(calls - bareCalls)} over ${ms(bareCalls)}`, "nothing");
    await compare([off], 5, (claude) => timeCalls(world, claude));
    const [turn, offTurn] = await compare([on, off], 2 * ROUNDS, timeTurn);
    report("Added to a turn by waits", `${ms(turn - offTurn)} over ${ms(offTurn)}`, "5 ms", turn - offTurn <= 5);
  });

  const added = (await bytesSent({})) - (await bytesSent(WAITS_OFF));
  report("Bytes added to a request by waits", `${added}`, "0", added === 0);

  if (!option("races")) return;
  const { races, ...ends } = await inWorld(async (world) =>
    runRaces(world, await startTrackedClaude(world), { count: Number(option("races")), seed: Date.now() % 1000 }),
  );
  report(
    `${races} races, each decided once`,
    Object.entries(ends)
      .sort()
      .map((end) => end.join(" "))
      .join("; "),
  );
}
