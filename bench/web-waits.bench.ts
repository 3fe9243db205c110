// Hosts' prompts and the Agents view in the web app: the real `agent-inbox serve` and the system's Chromium, on loopback.
// A prompt is timed from the first capture of the real Claude Code's screen that shows its dialog, to the frame after its
// command is in the page. A time below zero means that the page was first. The 200 other conversations each have a last
// message of the greatest length. A key is timed from its event to the end of the frame that shows it.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { openLocalConversations } from "../src/local/conversations.ts";
import { fakeHost } from "../test/fixtures/conversations.ts";
import { launchBrowser, pairedPage } from "../test/harness/browser.ts";
import { bash, DIALOG, startTrackedClaude, TYPING_PAUSE_MS } from "../test/harness/claude-waits.ts";
import { startServer } from "../test/harness/server.ts";
import { until } from "../test/harness/until.ts";
import { inWorld, median, ms, percentile, repeat } from "./measure.ts";
import { shownAt } from "./page.ts";

const ROUNDS = 9;
const CONVERSATIONS = 200;

const spread = (times) => `${ms(median(times))} (slowest ${ms(percentile(times, 1))})`;

const promptTimes = (claude, page, name) =>
  repeat(ROUNDS, async (round) => {
    const command = `touch ${name}-${round}`;
    const shown = await shownAt(page, command);
    claude.model.script(sleep(TYPING_PAUSE_MS, bash(command)));
    await claude.enter(`Round ${name} ${round}`);
    await until(async () => DIALOG.test(await claude.screen()), undefined, { everyMs: 1 });
    const dialogAt = Date.now();
    const time = (await shown.evaluate(({ at }) => at)) - dialogAt;
    await claude.answer((await claude.prompts())[0], { type: "deny", words: "Not now." });
    await claude.reaches("finished");
    return time;
  });

const keyTime = (page, key) =>
  page.evaluate(`new Promise((resolve) => {
    const start = performance.now();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "${key}", bubbles: true }));
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  })`);

async function addConversations(world) {
  const store = openLocalConversations(world.folder);
  await repeat(CONVERSATIONS, async (index) => {
    const host = await fakeHost(store, { branch: `task-${index}` });
    await host.report({ lastMessage: randomBytes(2000).toString("hex").replace(/.{7}/g, "$& ") });
  });
}

async function measure(world, browser, report) {
  const claude = await startTrackedClaude(world);
  const page = await pairedPage(world, browser, await startServer(world));
  const alone = await promptTimes(claude, page, "alone");
  report("Claude Code's dialog to the page", spread(alone), "100 ms", median(alone) <= 100);

  await addConversations(world);
  await page.getByText(`${CONVERSATIONS} working`).waitFor();
  const among = await promptTimes(claude, page, "among");
  report(`The same, among ${CONVERSATIONS} conversations`, spread(among), "100 ms", median(among) <= 100);

  await page.getByRole("button", { name: /^Agents/ }).click();
  const keys = await repeat(CONVERSATIONS, () => keyTime(page, "j"));
  await page.locator(".card.selected", { hasText: /task-19\d/ }).waitFor();
  const measured = `${ms(median(keys))} (95th percentile ${ms(percentile(keys, 0.95))})`;
  report(`A key in Agents, down through ${CONVERSATIONS} conversations`, measured, "30 ms", median(keys) <= 30);
}

export default async function ({ report }) {
  const browser = await launchBrowser();
  await inWorld((world) => measure(world, browser, report)).finally(() => browser.close());
}
