// The real `agent-inbox serve` and the system's Chromium, on loopback. A flag is timed from the start of the asker's
// write to the frame after its title is in the page; a tap, from the click to a watcher's seeing the answer in the file.
// The large inbox is 10 projects of 500 open items. First load is every byte of a first visit, headers included.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { keyOf } from "../src/inbox/project.ts";
import { follow } from "../src/local/follow.ts";
import { openLocalStore } from "../src/local/store.ts";
import { launchBrowser, PHONE, pairedPage } from "../test/harness/browser.ts";
import { askerIn, startServer } from "../test/harness/server.ts";
import { until } from "../test/harness/until.ts";
import { inWorld, median, ms, percentile, repeat, residentMegabytes, timed } from "./measure.ts";
import { shownAt } from "./page.ts";

const ROUNDS = 20;
const STREAMS = 500;

function fill(world) {
  mkdirSync(world.folder, { recursive: true });
  for (let index = 0; index < 10; index++) {
    const project = join(world.root, `service-${index}`);
    const items = Array.from({ length: 500 }, (_, at) => ({
      id: crypto.randomUUID(),
      n: at + 1,
      title: `Should step ${at} of service ${index} keep its old behaviour?`,
      detail: `It changed in ${crypto.randomUUID()}, and two callers depend on it. `.repeat(3),
      options: ["Keep it", "Change it"],
      kind: "decision",
      blocking: false,
      source: "codex",
      createdAt: new Date(Date.now() - at * 60_000).toISOString(),
      status: "open",
    }));
    writeFileSync(
      join(world.folder, `${keyOf(project)}.json`),
      JSON.stringify({ version: 1, project, nextN: 501, items }),
    );
  }
}

async function roundTrips(world, page) {
  const asker = await askerIn(world);
  const store = openLocalStore(world.folder);
  return repeat(ROUNDS, async (round) => {
    const title = `Question number ${round}?`;
    const shown = await shownAt(page, title);
    const flaggedAt = Date.now();
    const item = await asker.flag({ title, options: ["Yes", `No ${round}`], blocking: true });
    const flag = (await shown.evaluate(({ at }) => at)) - flaggedAt;

    let storedAt;
    const { project } = asker;
    const following = await follow(store, project, async () => {
      if ((await store.find(project, item.n)).choice) storedAt ??= Date.now();
    });
    const tappedAt = await page.evaluate(`{
      const button = [...document.querySelectorAll("button span")].find((each) => each.textContent === "No ${round}");
      const at = Date.now();
      button.click();
      at;
    }`);
    await until(() => storedAt);
    await following.stop();
    return { flag, tap: storedAt - tappedAt };
  });
}

/** From each keystroke of a search to the end of the frame that shows it. */
const searching = (page) =>
  repeat(ROUNDS, (round) =>
    page.evaluate(`new Promise((resolve) => {
      const [input, start] = [document.getElementById("search"), performance.now()];
      input.value = ${JSON.stringify("step 42 of service 7".slice(0, round + 1))};
      input.dispatchEvent(new Event("input", { bubbles: true }));
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    })`),
  );

async function inPage(report, browser, isLarge) {
  await inWorld(async (world) => {
    if (isLarge) fill(world);
    const page = await pairedPage(world, browser, await startServer(world), PHONE);
    const among = isLarge ? ", among 5,000 open items" : "";
    if (isLarge) {
      const opening = await timed(() => page.reload().then(() => page.getByText("5000 waiting").waitFor()));
      report(`Opening the page${among}`, ms(opening));
    } else {
      const bytes = await page.evaluate(
        "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)",
      );
      report("First load, compressed", `${(bytes / 1000).toFixed(1)} kB`, "80 kB", bytes <= 80_000);
    }
    const trips = await roundTrips(world, page);
    for (const [key, what] of Object.entries({ flag: "A flag to the page", tap: "A tap to the file" })) {
      const time = median(trips.map((trip) => trip[key]));
      report(`${what}${among}, median`, ms(time), "100 ms", time <= 100);
    }
    if (!isLarge) return;
    const keys = await searching(page);
    report(
      `A keystroke of a search${among}, median and worst`,
      `${ms(median(keys))}, ${ms(percentile(keys, 1))}`,
      "100 ms",
      median(keys) <= 100,
    );
  });
}

async function streams(world, report) {
  const server = await startServer(world);
  const { secret } = await server.token(["person"]);
  const open = await repeat(STREAMS, () => server.stream(secret));
  const asker = await askerIn(world);
  const heard = (count) => open.every(({ events }) => events.filter(({ name }) => name === "inbox").length >= count);
  await until(() => heard(1));
  const times = await repeat(ROUNDS, (round) =>
    timed(async () => {
      await asker.flag({ title: `Question ${round}` });
      await until(() => heard(round + 2), undefined, { everyMs: 1 });
    }),
  );
  const megabytes = residentMegabytes(server.pid);
  report(`The server's memory with ${STREAMS} open streams`, `${megabytes.toFixed(0)} MB`, "150 MB", megabytes < 150);
  report(`A flag to the last of ${STREAMS} streams, median`, ms(median(times)));
}

export default async function ({ report }) {
  const browser = await launchBrowser();
  try {
    for (const isLarge of [false, true]) await inPage(report, browser, isLarge);
  } finally {
    await browser.close();
  }
  await inWorld((world) => streams(world, report));
}
