// Other conversations' prompts in Claude Code's band and pi's widget. The real hosts run under tmux, and the other
// conversations are records whose process is alive. The screen is captured again and again, so a time includes up to one
// capture, and each prompt opens after a random pause, to fall anywhere in a polling period. Idle cost is the processor
// time of a host beside 200 records, less that of a host with no plugin over the same seconds, from /proc.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { openLocalConversations } from "../src/local/conversations.ts";
import { fakeHost } from "../test/fixtures/conversations.ts";
import { startClaude } from "../test/harness/claude.ts";
import { NEW_PI, startPi } from "../test/harness/pi.ts";
import { pluginRoute } from "../test/launcher/routes.ts";
import { inWorld, median, ms, percentile, processorMs, repeat, timed } from "./measure.ts";

const ROUNDS = 7;
const RECORDS = 200;
/** A host that has just started is busy for about a minute. */
const SETTLING_MS = 75_000;
const IDLE_MS = 60_000;

const HOSTS = {
  "Claude Code": async (world, hasPlugin = true) => {
    // A host that is given --plugin-dir looks through that folder for edits.
    if (hasPlugin) await (await pluginRoute(world)).install();
    const claude = await startClaude(world, { plugin: null });
    if (hasPlugin) await claude.shows("/inbox add");
    return claude;
  },
  pi: (world, hasPlugin = true) => startPi(world, NEW_PI, hasPlugin ? {} : { extension: null }),
};

const timesOnScreen = (start) =>
  inWorld(async (world) => {
    const store = openLocalConversations(world.folder);
    const host = await start(world);
    return repeat(ROUNDS, async () => {
      const other = spawn("sleep", ["60"]);
      const { ask } = await fakeHost(store, { pid: other.pid });
      await sleep(Math.random() * 2000);
      const shown = await timed(() => ask().then(() => host.shows("db:migrate")));
      other.kill("SIGKILL");
      return { shown, gone: await timed(() => host.hides("db:migrate")) };
    });
  });

/** Percent of a core. */
const idleCost = (start, hasPlugin) =>
  inWorld(async (world) => {
    const store = openLocalConversations(world.folder);
    await repeat(RECORDS, () => fakeHost(store));
    const host = await start(world, hasPlugin);
    await sleep(SETTLING_MS);
    const before = processorMs(host);
    const elapsed = await timed(() => sleep(IDLE_MS));
    return (100 * (processorMs(host) - before)) / elapsed;
  });

export default async function ({ report }) {
  const spread = (times) => `${ms(median(times))} (slowest ${ms(percentile(times, 1))})`;
  for (const [name, start] of Object.entries(HOSTS)) {
    const rounds = await timesOnScreen(start);
    const gone = rounds.map((round) => round.gone);
    report(`${name}, idle: another conversation's prompt to the screen`, spread(rounds.map(({ shown }) => shown)));
    report(`${name}: a killed host's prompt off the screen`, spread(gone), "10 s", percentile(gone, 1) <= 10_000);
  }

  if (!existsSync("/proc/self/stat")) return report("Idle cost", "not measured: it needs /proc");
  const costs = Object.entries(HOSTS).map(async ([name, start]) => {
    const [withPlugin, bare] = await Promise.all([idleCost(start, true), idleCost(start, false)]);
    return { name, bare, cost: withPlugin - bare };
  });
  for (const { name, bare, cost } of await Promise.all(costs)) {
    const measured = `${cost.toFixed(2)}% of a core over the host's ${bare.toFixed(2)}%`;
    report(`${name}: idle cost beside ${RECORDS} conversations`, measured, "0.3%", cost <= 0.3);
  }
}
