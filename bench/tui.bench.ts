// The full-screen inbox in tmux, with 200 projects of 25 open items each. A tmux control client sends each key and
// is told of the program's output, so a time runs from sending the key (or from starting a write, in this process)
// until the frame that shows it has reached the terminal. It includes tmux's own share.
import { openTerminal } from "../test/harness/terminal.ts";
import { LAUNCHER } from "../test/harness/world.ts";
import { agentIn, DATABASE } from "../test/tui/inbox.ts";
import { inWorld, median, ms, percentile, repeat, residentMegabytes, timed } from "./measure.ts";
import { watch } from "./screen.ts";

const [PROJECTS, ITEMS] = [200, 25];

function questionFor(project, index) {
  const detail = `Project ${project} needs this. ${"Two services write to the table, so it matters. ".repeat(index % 9)}`;
  const extra = [DATABASE, { command: `npm run migrate -- --to ${project}.${index}` }, { kind: "review" }][index % 3];
  return { ...extra, title: `Question ${index} on the ${project}th service`, detail, blocking: index % 7 === 0 };
}

async function measure(world, report, columns, rows) {
  const size = `${columns}×${rows}`;
  const figure = (what, times, goal) => {
    const measured = `${ms(median(times))}, p95 ${ms(percentile(times, 0.95))}`;
    report(`${what}, ${size}`, measured, `median ${goal} ms`, median(times) <= goal);
  };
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

export default ({ report }) =>
  inWorld(async (world) => {
    for (let project = 0; project < PROJECTS; project++) {
      const agent = agentIn(world, `service-${project}`);
      for (let index = 0; index < ITEMS; index++) await agent.flag(questionFor(project, index));
    }
    await measure(world, report, 60, 24);
    await measure(world, report, 200, 60);
  });
