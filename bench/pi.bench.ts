// The real pi on a real terminal, with a scripted model. The screen is read from tmux's copy of pi's output, so no
// figure includes a polling delay. A write is timed from before its lock is taken. Idle cost is pi's own CPU time
// (Linux only) with items on screen, and start-up is spawn to the first title, with and without the extension in turn,
// from warm compile caches. The install comes from loopback, so it counts no download time.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createReadStream, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseRequest } from "../src/inbox/rules/request.ts";
import { locateFolder, openLocalStore } from "../src/local/store.ts";
import { PIS, startPi } from "../test/harness/pi.ts";
import { piRoute } from "../test/pi-extension/route.ts";
import { inWorld, median, ms, percentile, repeat, timed } from "./measure.ts";

const RUNS = 20;
const IDLE_SECONDS = 4;
const spread = (times) => `${ms(median(times))} (p95 ${ms(percentile(times, 0.95))})`;
const cpuMs = (pid) => Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;

async function writerFor(world, folder = world.project) {
  const store = openLocalStore(world.folder);
  const { project } = await locateFolder(folder, world.folder);
  const send = (action) => store.dispatch(project, action, { role: "person" });
  return {
    add: (title) => send({ type: "flag", id: crypto.randomUUID(), request: parseRequest({ title }) }),
    answer: (n, words) => send({ type: "close", numbers: [n], status: "done", words }),
  };
}

/** Resolves with a function that waits until pi next draws some words. */
async function listenTo(world, pi) {
  const pipe = join(world.root, "drawn");
  execFileSync("mkfifo", [pipe]);
  const output = createReadStream(pipe, "utf8").resume();
  await pi.tmux("pipe-pane", `cat > ${pipe}`);
  return async (words) => {
    for (let text = ""; !text.includes(words); ) text += await once(output, "data");
  };
}

async function fillManyProjects(world) {
  await repeat(200, async (index) => {
    const folder = join(world.root, `project-${index}`);
    mkdirSync(folder);
    const { add } = await writerFor(world, folder);
    await repeat(5, (n) => add(`Question ${n}`));
  });
  const { add } = await writerFor(world);
  await repeat(400, (n) => add(`Old question ${n}`));
  return 400;
}

const toWidget = (host, fill) =>
  inWorld(async (world) => {
    const open = await fill(world);
    const { add } = await writerFor(world);
    const draws = await listenTo(world, await startPi(world, host));
    return repeat(RUNS, async (index) => {
      await sleep(150);
      return timed(() => Promise.all([draws(`⚑ ${open + index + 1} waiting`), add(`Question ${index}`)]));
    });
  });

const toModel = (host) =>
  inWorld(async (world) => {
    const { answer } = await writerFor(world);
    const pi = await startPi(world, host);
    await pi.flag(...Array.from({ length: RUNS }, (_, index) => ({ title: `Question ${index}` })));
    return repeat(RUNS, async (index) => {
      await sleep(150);
      const start = performance.now();
      await answer(index + 1, `answer ${index}.`);
      return (await pi.model.hears(`answer ${index}.`)).at - start;
    });
  });

const atRest = (host, options) =>
  inWorld(async (world) => {
    await (await writerFor(world)).add("A question");
    const { pid } = await startPi(world, host, options);
    await sleep(2000);
    const before = cpuMs(pid);
    await sleep(IDLE_SECONDS * 1000);
    return `${((cpuMs(pid) - before) / (IDLE_SECONDS * 10)).toFixed(2)}%`;
  });

const toStart = (host, options) => inWorld((world) => timed(() => startPi(world, host, options)));

const toInstall = (host) =>
  inWorld(async (world) => {
    const { install, folder } = await piRoute(world, host);
    const time = await timed(install);
    const kibibytes = Number.parseInt((await world.run(["du", "-sk", folder])).stdout, 10);
    return `${(time / 1000).toFixed(1)} s, ${((kibibytes * 1024) / 1e6).toFixed(1)} MB`;
  });

export default async function ({ report }) {
  for (const host of PIS) {
    const name = `pi ${host.version}`;
    if (!existsSync(host.node)) {
      report(name, `not run: it needs ${host.node}`);
      continue;
    }
    const sizes = { "an empty inbox": () => 0, "400 open items beside 200 projects": fillManyProjects };
    for (const [size, fill] of Object.entries(sizes)) {
      const times = await toWidget(host, fill);
      report(`${name}: a write to the widget, ${size}`, spread(times), "50 ms", median(times) <= 50);
    }
    report(`${name}: an answer to the model's next request`, spread(await toModel(host)));
    report(`${name}: pi install from a git URL`, await toInstall(host));

    const bare = { extension: false };
    const starts = await repeat(3, async () => [await toStart(host), await toStart(host, bare)]);
    const [ours, alone] = [0, 1].map((side) => ms(median(starts.map((pair) => pair[side]))));
    report(`${name}: start-up`, `${ours} (${alone} without the extension)`);
    if (process.platform !== "linux") continue;
    const [busy, idle] = await Promise.all([atRest(host), atRest(host, bare)]);
    report(`${name}: share of a core at rest`, `${busy} (${idle} without the extension)`);
  }
}
