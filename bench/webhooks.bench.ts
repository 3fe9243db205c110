// One real server on SQLite and a receiver on loopback. Sends go through /api/mcp one after another, first with nobody
// subscribed and then with one webhook. Latency is from the start of a send to its post's arrival, to within the 1 ms
// that the receiver is polled at; throughput is a replay of all those events to the one receiver.
import { agentAt } from "../test/harness/agents.ts";
import { ALLOW_LOOPBACK, startReceiver } from "../test/harness/receiver.ts";
import { startServer } from "../test/harness/server.ts";
import { until } from "../test/harness/until.ts";
import { inWorld, median, ms, percentile, repeat, timed } from "./measure.ts";

const SENDS = 500;

export default ({ report }) =>
  inWorld(async (world) => {
    const [server, receiver] = [await startServer(world, { env: ALLOW_LOOPBACK }), await startReceiver(world)];
    const ada = await agentAt(server, "ada");
    const arrival = (count) => until(() => receiver.posts.length >= count, undefined, { everyMs: 1 });
    const sends = () => repeat(SENDS, () => timed(() => ada.send("bob")));
    await sends();
    report("A send, nobody subscribed, median", ms(median(await sends())));

    const hook = await ada.call("webhook_subscribe", { url: receiver.url, events: "message.sent" });
    const latencies = await repeat(SENDS, (n) => timed(() => ada.send("bob").then(() => arrival(n + 1))));
    report(
      "Send to webhook, median and 99th percentile",
      `${ms(median(latencies))}, ${ms(percentile(latencies, 0.99))}`,
    );
    const replay = await timed(() => ada.call("webhook_replay", hook).then(() => arrival(2 * SENDS)));
    report("Events a second to one receiver, in order", Math.round(SENDS / (replay / 1000)));
    report("A send while its events go out, median", ms(median(await sends())));
  });
