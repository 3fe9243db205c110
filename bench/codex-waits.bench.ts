// Codex's prompts through its daemon. The real Codex and the terminal inbox run under tmux, and both screens are captured
// again and again, so a time includes up to one capture. The allowed command writes a file, whose time marks its start.
// In each race, a denial from outside and "y" in Codex's dialog come after random pauses, for identical commands.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { answering } from "../test/fixtures/conversations.ts";
import { escalated, prepareCodex, startCodex, startCodexDaemon, withRecord } from "../test/harness/codex.ts";
import { openTerminal } from "../test/harness/terminal.ts";
import { until } from "../test/harness/until.ts";
import { LAUNCHER } from "../test/harness/world.ts";
import { inWorld, median, ms, percentile, processorMs, repeat, timed } from "./measure.ts";

const ROUNDS = 9;
const IDLE_MS = 30_000;
const DIALOG = "Would you like to run";

const shownAt = (terminal, words) =>
  until(async () => (await terminal.screen()).includes(words) && performance.now(), undefined, { everyMs: 0 });

async function allowOnce(world, { model, codex, inbox }, round) {
  const name = `ran-${round}.txt`;
  // Codex holds its dialog back for a second after a key, which would flatter the inbox.
  model.script(() => sleep(1500, escalated(`touch ${name}`)), `Done ${round}.`);
  await codex.enter(`Round ${round}.`);
  const [dialogAt, inboxAt] = await Promise.all([shownAt(codex, DIALOG), shownAt(inbox, name)]);
  const shell = await openTerminal(world, [process.execPath, LAUNCHER, "allow", (await codex.prompt(name)).id]);
  await shell.shows(/y\/n/i);
  const typedAt = Date.now();
  await shell.press("y", "Enter");
  await codex.shows(`Done ${round}.`);
  await shell.close();
  return { shown: inboxAt - dialogAt, started: statSync(join(world.project, name)).mtimeMs - typedAt };
}

/** Resolves with how many races went wrong. */
async function race(world, { model, codex }, count) {
  const log = join(world.root, "runs");
  const runs = () => (existsSync(log) ? readFileSync(log, "utf8").length : 0);
  model.script(...Array(count).fill(escalated(`printf x >> ${log}`)), "No more races.");
  await codex.enter("Race.");
  let last;
  const wrong = await repeat(count, async () => {
    const [prompt] = (await codex.reaches(({ prompts }) => prompts[0] && prompts[0].id !== last)).prompts;
    await codex.shows(DIALOG);
    const [before, asked] = [runs(), model.requests.length];
    await Promise.allSettled([
      sleep(Math.random() * 12).then(() => codex.act(answering(prompt, { type: "deny" }))),
      sleep(Math.random() * 25).then(() => model.requests.length === asked && codex.press("y")),
    ]);
    await until(() => model.requests.length > asked);
    last = prompt.id;
    const { closedPrompts } = await codex.reaches((record) => record.closedPrompts.some(({ id }) => id === last));
    const isDesks = closedPrompts.find(({ id }) => id === last).result === "closed";
    return runs() - before > 1 || (isDesks && runs() === before) || model.requests.length > asked + 1;
  });
  await codex.becomes("finished");
  return wrong.filter(Boolean).length;
}

export default ({ report, option }) =>
  inWorld(async (world) => {
    const model = await prepareCodex(world);
    await world.cli(["setup", "codex", "--yes"]);
    await startCodexDaemon(world);
    const codex = await withRecord(world, await startCodex(world, model, { daemon: true }));
    const inbox = await openTerminal(world, [process.execPath, LAUNCHER]);
    await inbox.shows("Waiting");

    const rounds = await repeat(ROUNDS, (round) => allowOnce(world, { model, codex, inbox }, round));
    for (const [key, what, goal] of [
      ["shown", "Codex's dialog to the terminal inbox", 100],
      ["started", "A typed allow to the start of Codex's command", 200],
    ]) {
      const times = rounds.map((round) => round[key]);
      report(what, `${ms(median(times))} (slowest ${ms(percentile(times, 1))})`, `${goal} ms`, median(times) <= goal);
    }
    await inbox.close();

    const count = Number(option("races") ?? 200);
    const wrong = await race(world, { model, codex }, count);
    report(`${count} races with Codex's dialog`, `${wrong} decided twice or wrongly`, "0", wrong === 0);

    const { adapter } = await codex.read();
    if (existsSync("/proc/self/stat")) {
      await sleep(IDLE_MS);
      const before = processorMs(adapter);
      const elapsed = await timed(() => sleep(IDLE_MS));
      const cost = (100 * (processorMs(adapter) - before)) / elapsed;
      report("The MCP server that follows the daemon, idle", `${cost.toFixed(2)}% of a core`, "0.3%", cost <= 0.3);
    }
    const gone = await timed(() => codex.close().then(() => codex.becomes("gone")));
    report("A killed terminal to gone, with the daemon alive", ms(gone), "10 s", gone <= 10_000);
  });
