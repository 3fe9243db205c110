// The shell's commands beside 200 conversations, each spawned in turn with `node -e 0`; the medians are compared. Every
// conversation has a live process of its own and a 1,000-character last message, and every tenth has a prompt open.
import { spawn } from "node:child_process";
import { projectAt } from "../src/inbox/project.ts";
import { openLocalConversations } from "../src/local/conversations.ts";
import { fakeHost } from "../test/fixtures/conversations.ts";
import { LAUNCHER } from "../test/harness/world.ts";
import { inWorld, median, ms, repeat, timed } from "./measure.ts";

const [CONVERSATIONS, ROUNDS] = [200, 31];
const GOALS = { agents: 3, "agents --json": 3, list: 2.5, status: 2.5 };

async function fill(world) {
  const store = openLocalConversations(world.folder);
  await repeat(CONVERSATIONS, async (index) => {
    const child = spawn("sleep", ["3600"], { stdio: "ignore" });
    world.onEnd(() => child.kill());
    const project = projectAt(index % 4 === 0 ? world.project : `/code/project-${index % 20}`);
    const host = await fakeHost(store, { pid: child.pid, project, branch: `feat/${index}` });
    await host.report({ state: index % 2 ? "finished" : "working", lastMessage: "The tests pass now. ".repeat(50) });
    if (index % 10 === 0) await host.ask();
  });
}

export default function ({ report }) {
  return inWorld(async (world) => {
    await fill(world);
    const commands = [["-e", "0"], ...Object.keys(GOALS).map((line) => [LAUNCHER, ...line.split(" ")])];
    const time = (args) =>
      timed(async () => {
        const { code, stderr } = await world.run([process.execPath, ...args]);
        if (code !== 0) throw new Error(stderr);
      });
    const rounds = await repeat(ROUNDS, () => repeat(commands.length, (index) => time(commands[index])));
    const [node, ...times] = commands.map((_, index) => median(rounds.map((round) => round[index])));
    for (const [index, [line, goal]] of Object.entries(GOALS).entries()) {
      const ratio = times[index] / node;
      const measured = `${ms(times[index])}, ${ratio.toFixed(2)} × \`node -e 0\``;
      report(`\`agent-inbox ${line}\`, ${CONVERSATIONS} conversations`, measured, `${goal} ×`, ratio <= goal);
    }
  });
}
