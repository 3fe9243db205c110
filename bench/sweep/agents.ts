// The conversations in the sweep's data: idle ones, and one whose host acts at once on whatever the person sends.
import { createBackgroundJob } from "../../src/local/background-job.ts";
import { openLocalConversations } from "../../src/local/conversations.ts";
import { fakeHost } from "../../test/fixtures/conversations.ts";
import { repeat } from "../measure.ts";

export async function fillAgents({ world, size, samples }) {
  const store = openLocalConversations(world.folder);
  await repeat(size.conversations, async () => {
    const idle = await fakeHost(store, { branch: samples.hash() });
    await idle.report({ state: "idle", lastMessage: samples.prose() });
  });
  const host = await fakeHost(store, { branch: "sweep" }, { stop: () => host.report({ state: "idle" }) });
  const job = createBackgroundJob(host.check);
  world.onEnd(job.stop);
  world.onEnd(await store.watch(job.trigger, host.id));
  let open;

  return {
    /** Closes its prompt if one is open, starts a turn, and resolves with its id. */
    async working() {
      await open?.close();
      await host.report({ state: "working" });
      return host.id;
    },
    /** Opens a prompt in place of the last one, and resolves with its id. */
    async prompt() {
      await open?.close();
      open = await host.ask();
      return open.prompt.id;
    },
  };
}
