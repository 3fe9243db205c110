// A real client calls flag_for_user with wait_seconds. After a random pause this process answers the item, and the time
// runs from just before that write until the client has the call's result.
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../test/harness/until.ts";
import { connectMcp, openInbox } from "./inbox.ts";
import { inWorld, median, ms, percentile, repeat, timed } from "./measure.ts";

export default async function ({ report }) {
  const times = await inWorld(async (world) => {
    const client = await connectMcp(world);
    const { store, project, answer } = await openInbox(world);
    return repeat(50, async (round) => {
      const call = client.callTool({
        name: "flag_for_user",
        arguments: { title: `Approve release ${round}`, wait_seconds: 30 },
      });
      const { n } = await until(() => store.find(project, round + 1));
      await sleep(Math.random() * 100);
      return timed(async () => {
        const [, result] = await Promise.all([answer(n, "Ship it"), call]);
        if (result.structuredContent?.note !== "Ship it") throw new Error(`No answer in ${JSON.stringify(result)}`);
      });
    });
  });
  const measured = `${ms(median(times))} (slowest ${ms(percentile(times, 1))})`;
  report("An answer to a waiting MCP call", measured, "50 ms", median(times) <= 50);
}
