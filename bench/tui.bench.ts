// The full-screen inbox in tmux, with 200 projects of 25 open items each. A tmux control client sends each key and
// is told of the program's output, so a time runs from sending the key (or from starting a write, in this process)
// until the frame that shows it has reached the terminal. It includes tmux's own share.
// Then 200 conversations join them. Apart from those, the real Claude Code opens permission dialogs beside an inbox of its own: a
// control client on each terminal notes when the dialog's and the prompt's text arrive, and the time is the difference.
// `--only items`, `agents` or `prompts` runs one part.

import { setTimeout as sleep } from "node:timers/promises";
import { projectAt } from "../src/inbox/project.ts";
import { openLocalConversations } from "../src/local/conversations.ts";
import { fakeHost } from "../test/fixtures/conversations.ts";
import { startClaude } from "../test/harness/claude.ts";
import { TYPING_PAUSE_MS } from "../test/harness/claude-waits.ts";
import { openTerminal } from "../test/harness/terminal.ts";
import { LAUNCHER } from "../test/harness/world.ts";
import { agentIn, DATABASE, openInbox } from "../test/tui/inbox.ts";
import { inWorld, median, ms, percentile, repeat, residentMegabytes, timed } from "./measure.ts";
import { watch } from "./screen.ts";

const [PROJECTS, ITEMS] = [200, 25];

function questionFor(project, index) {
  const detail = `Project ${project} needs this. ${"Two services write to the table, so it matters. ".repeat(index % 9)}`;
  const extra = [DATABASE, { command: `npm run migrate -- --to ${project}.${index}` }, { kind: "review" }][index % 3];
  return { ...extra, title: `Question ${index} on the ${project}th service`, detail, blocking: index % 7 === 0 };
}

const figuresFor = (report, size) => (what, times, goal) => {
  const measured = `${ms(median(times))}, p95 ${ms(percentile(times, 0.95))}`;
  report(`${what}, ${size}`, measured, `median ${goal} ms`, median(times) <= goal);
};

async function measure(world, report, columns, rows) {
  const size = `${columns}×${rows}`;
  const figure = figuresFor(report, size);
  let terminal;
  const start = await timed(async () => {
    terminal = await openTerminal(world, [process.execPath, LAUNCHER], { columns, rows });
    await terminal.shows("waiting on you");
  });
  report(`Start to the first screen, ${size}`, ms(start));
  const { key, toScreen, stop } = await watch(terminal);

  const writes = await repeat(30, (index) => {
    const flag = () => agentIn(world, `service-${index}`).flag({ title: `New at ${size}` });
    return toScreen(flag, "waiting on you");
  });
  figure("A write to the screen", writes, 50);
  figure("j to the screen", await repeat(70, () => key("j")), 30);
  figure("PgDn to the screen", await repeat(30, () => key("PageDown")), 30);

  await key("/");
  figure("A letter of a search to the screen", await repeat(12, (index) => key("question17th"[index])), 30);
  await key("Escape");
  await key("r");
  figure("A letter of a reply to the screen", await repeat(40, () => key("e")), 30);
  await key("Escape");

  const drops = await repeat(15, async () => {
    const time = await key("n", "Dropped");
    await key("j");
    return time;
  });
  figure("A key that closes an item, stored and on the screen", drops, 30);
  report(`Memory, ${size}`, `${residentMegabytes(terminal.pid).toFixed(0)} MB`);
  stop();
  await terminal.close();
}

/** Conversations in every state, each with a last message of nearly the longest size. */
function startConversations(world) {
  const store = openLocalConversations(world.folder);
  return repeat(PROJECTS, async (index) => {
    const host = await fakeHost(store, {
      project: projectAt(`${world.root}/service-${index}`),
      branch: `feat/${index}`,
    });
    const lastMessage = `${`Service ${index} now retries — twice, then it gives up.\n`.repeat(80)}Shall I go on?`;
    await host.report({ state: ["working", "finished", "idle", "failed"][index % 4], lastMessage });
    if (index % 20 === 0) await host.ask();
    return host;
  });
}

async function measureAgents(world, hosts, report, columns, rows) {
  const figure = figuresFor(report, `${PROJECTS} conversations, ${columns}×${rows}`);
  const inbox = await openInbox(world, { columns, rows });
  const { key, toScreen, stop } = await watch(inbox);
  await key("Tab", "[Agents");
  figure("j in Agents to the screen", await repeat(70, () => key("j")), 30);
  figure("PgDn in Agents to the screen", await repeat(10, () => key("PageDown")), 30);
  await key("/");
  figure("A letter of a search in Agents to the screen", await repeat(10, (index) => key("service-17"[index])), 30);
  await key("Escape");
  const prompts = await repeat(20, (index) => toScreen(() => hosts[4 * index + 2].ask(), "waiting on you"));
  figure("A prompt's write to the screen", prompts, 50);
  stop();
  await inbox.close();
}

async function measureRealPrompts(world, report) {
  const [claude, inbox] = await Promise.all([startClaude(world), openInbox(world, { columns: 80, rows: 24 })]);
  await claude.turn();
  const [host, terminal] = await Promise.all([watch(claude), watch(inbox)]);
  const lags = await repeat(15, async (round) => {
    const command = `touch file-${round}`;
    claude.model.script(sleep(TYPING_PAUSE_MS, { tool: "Bash", input: { command } }));
    const shown = Promise.all([host.arrival("proceed?"), terminal.arrival(command)]);
    await claude.enter(`Round ${round}.`);
    const [dialogAt, promptAt] = await shown;
    await claude.pressUntil("Escape", async () => !(await claude.screen()).includes("proceed?"));
    await inbox.shows("Nothing waiting on you");
    return promptAt - dialogAt;
  });
  figuresFor(report, "80×24")("Claude Code's dialog to its prompt in the inbox", lags, 100);
  host.stop();
  terminal.stop();
}

export default async function ({ report, option }) {
  const isWanted = (part) => (option("only") ?? part) === part;
  if (isWanted("prompts")) await inWorld((world) => measureRealPrompts(world, report));
  if (!isWanted("items") && !isWanted("agents")) return;
  await inWorld(async (world) => {
    for (let project = 0; project < PROJECTS; project++) {
      const agent = agentIn(world, `service-${project}`);
      for (let index = 0; index < ITEMS; index++) await agent.flag(questionFor(project, index));
    }
    if (isWanted("items")) {
      await measure(world, report, 60, 24);
      await measure(world, report, 200, 60);
    }
    if (!isWanted("agents")) return;
    const hosts = await startConversations(world);
    await measureAgents(world, hosts, report, 80, 24);
    await measureAgents(world, hosts, report, 200, 60);
  });
}
