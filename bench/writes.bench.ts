// Each writer is an `agent-inbox mcp` process with a client that flags one item after another, all into one project.
// The clock starts once all are connected. An item is lost if a writer was told its number and the file lacks it.
import { connectMcp } from "./inbox.ts";
import { inWorld, ms, percentile, repeat, timed } from "./measure.ts";

const WRITES = 480;

async function measureWriters(world, writers) {
  const clients = await repeat(writers, () => connectMcp(world));
  const titles = new Map();
  const flag = (client, title) =>
    timed(async () => {
      const result = await client.callTool({ name: "flag_for_user", arguments: { title } });
      if (result.isError) throw new Error(result.content[0].text);
      titles.set(title, result.structuredContent.n);
    });

  const start = performance.now();
  const waits = await Promise.all(
    clients.map((client, writer) => repeat(WRITES / writers, (index) => flag(client, `Item ${writer}-${index}`))),
  );
  const perSecond = (1000 * WRITES) / (performance.now() - start);
  const lost = WRITES - world.items().filter(({ title, n }) => titles.get(title) === n).length;
  return { perSecond, lost, slowest: percentile(waits.flat(), 1) };
}

export default async function ({ report }) {
  for (const writers of [1, 2, 32]) {
    const { perSecond, lost, slowest } = await inWorld((world) => measureWriters(world, writers));
    const measured = `${perSecond.toFixed(0)} a second, slowest ${ms(slowest)}, ${lost} lost`;
    report(`${WRITES} writes by ${writers} at once`, measured, "none lost", lost === 0);
  }
}
