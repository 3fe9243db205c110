// A prompt on one connected machine, seen and allowed on another, through the real server on loopback. Both machines and
// a stand-in host are in this process, and the first has 200 conversations. A prompt is timed from the host's call to the
// other machine's list; an allow, from that machine's call to the host's having the decision.
// --database postgres uses a team server with two processes.
import { waitsIn } from "../src/inbox/view/waits.ts";
import { answering, fakeHost, MIGRATE, PERSON } from "../test/fixtures/conversations.ts";
import { connectedMachine, personOn } from "../test/harness/machines.ts";
import { freshDatabase } from "../test/harness/postgres.ts";
import { startServer } from "../test/harness/server.ts";
import { until } from "../test/harness/until.ts";
import { inWorld, median, ms, percentile, repeat, timed } from "./measure.ts";

const ROUNDS = 20;
const CONVERSATIONS = 200;

const soon = (probe) => until(probe, undefined, { everyMs: 1, timeoutMs: 90_000 });

export default ({ report, option }) =>
  inWorld(async (world) => {
    const isTeam = option("database") === "postgres";
    if (isTeam) world.env.AGENT_INBOX_DATABASE_URL = await freshDatabase(world);
    const servers = await repeat(isTeam ? 2 : 1, () => startServer(world));
    const { connection } = await personOn(servers[0], "alice");
    const laptop = await connectedMachine(world, connection);
    const desk = await connectedMachine(world, { ...connection, url: servers.at(-1).url, machine: "desk" });
    const [host] = await repeat(CONVERSATIONS, () => fakeHost(laptop.store));

    let shown = [];
    const stopHost = await laptop.store.watch(host.check, host.id);
    world.onEnd(stopHost);
    world.onEnd(await desk.store.watch(async () => (shown = await desk.store.list())));
    await soon(() => shown.length === CONVERSATIONS);

    const rounds = await repeat(ROUNDS, async () => {
      let isAllowed = false;
      const toShow = await timed(() => {
        host.openPrompt(MIGRATE, () => {
          isAllowed = true;
          return "allowed";
        });
        return soon(() => waitsIn(shown).length > 0);
      });
      const allowing = desk.store.dispatch(host.id, answering(waitsIn(shown)[0].prompt), PERSON);
      const toAllow = await timed(() => soon(() => isAllowed));
      await allowing;
      await soon(() => waitsIn(shown).length === 0);
      return { toShow, toAllow };
    });
    for (const [what, key, goal] of [
      ["A prompt, to another machine's list", "toShow", 100],
      ["An allow from there, to the host", "toAllow", 200],
    ]) {
      const times = rounds.map((round) => round[key]);
      report(what, `${ms(median(times))} (slowest ${ms(percentile(times, 1))})`, `${goal} ms`, median(times) <= goal);
    }

    await Promise.all([stopHost(), laptop.stop()]);
    const toGone = await timed(() => soon(() => shown.every(({ state }) => state === "gone")));
    report("A silent machine's agents, to gone", `${(toGone / 1000).toFixed(0)} s`, "60 s", toGone <= 60_000);
  });
