// Each command is spawned in an empty environment, in turn with `node -e 0`, and the medians are compared. The MCP
// server is sent the handshake and tools/list at once, and is timed until it lists its tools. Every inbox has 5 open
// items. Closed ones are archived only once the live file has its 200, so that inbox is the one to compare with.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { openArchive } from "../src/inbox/files/archive.ts";
import { formatInbox } from "../src/inbox/files/format.ts";
import { emptyInbox } from "../src/inbox/item.ts";
import { LIMITS } from "../src/inbox/limits.ts";
import { nodeDisk } from "../src/local/disk.ts";
import { LAUNCHER } from "../test/harness/world.ts";
import { HANDSHAKE, openInbox } from "./inbox.ts";
import { inWorld, median, ms, repeat, residentMegabytes, timed } from "./measure.ts";

const ROUNDS = 41;
const INBOXES = [
  { size: "a new inbox", kept: 0, archived: 0 },
  { size: `${LIMITS.closed} closed, 0 archived`, kept: LIMITS.closed, archived: 0 },
  { size: `${LIMITS.closed} closed, 100,000 archived`, kept: LIMITS.closed, archived: 100_000 },
];

async function fill(world, { kept, archived }) {
  const { store, project, add, answer } = await openInbox(world);
  const { n } = await add({ title: "Review the migration plan", detail: "It drops the old orders table." });
  const [closed] = (await answer(n, "Go ahead")).items;
  const count = archived + kept;
  const items = Array.from({ length: count }, (_, index) => ({ ...closed, id: crypto.randomUUID(), n: index + 1 }));
  function write(file, text) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  write(store.locationOf(project), formatInbox({ ...emptyInbox(project.path), items: items.slice(archived) }));
  for (let first = 0; first < archived; first += 1000) {
    await openArchive(nodeDisk, world.folder, project).add({ write }, items.slice(first, first + 1000));
  }
  await repeat(5, (index) => add({ title: `Approve release ${index}` }));
}

function timeCommand(world, ...args) {
  return timed(async () => {
    const { code, stderr } = await world.run([process.execPath, ...args]);
    if (code !== 0) throw new Error(stderr);
  });
}

async function timeMcp(world) {
  const start = performance.now();
  const server = spawn(process.execPath, [LAUNCHER, "mcp"], { cwd: world.project, env: world.env });
  server.stdin.write(HANDSHAKE.join(""));
  for await (const line of createInterface(server.stdout)) {
    if (!JSON.parse(line).result?.tools) continue;
    const figures = { mcp: performance.now() - start, megabytes: residentMegabytes(server.pid) };
    server.stdin.end();
    await once(server, "exit");
    return figures;
  }
  throw new Error("The MCP server ended without listing its tools.");
}

export default async function ({ report }) {
  for (const { size, ...counts } of INBOXES) {
    const rounds = await inWorld(async (world) => {
      await fill(world, counts);
      return repeat(ROUNDS, async () => ({
        node: await timeCommand(world, "-e", "0"),
        list: await timeCommand(world, LAUNCHER, "list"),
        status: await timeCommand(world, LAUNCHER, "status"),
        ...(await timeMcp(world)),
      }));
    });
    const typical = (key) => median(rounds.map((round) => round[key]));
    for (const [key, what, goal] of [
      ["list", "`agent-inbox list`", 2.5],
      ["status", "`agent-inbox status`", 2.5],
      ["mcp", "MCP spawn to tools/list", 4.5],
    ]) {
      const ratio = typical(key) / typical("node");
      report(
        `${what}, ${size}`,
        `${ms(typical(key))}, ${ratio.toFixed(2)} × \`node -e 0\``,
        `${goal} ×`,
        ratio <= goal,
      );
    }
    report(
      `MCP server's memory, ${size}`,
      `${typical("megabytes").toFixed(1)} MB`,
      "70 MB",
      typical("megabytes") <= 70,
    );
  }
}
