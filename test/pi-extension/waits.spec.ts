import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { openLocalConversations } from "../../src/local/conversations.ts";
import { fakeHost, PERSON, telling } from "../fixtures/conversations.ts";
import { startOpenAiModel } from "../harness/openai-model.ts";
import { configurePi, NEW_PI, PIS, startPi } from "../harness/pi.ts";
import { testWith } from "../harness/test.ts";
import { until } from "../harness/until.ts";
import { REPOSITORY } from "../harness/world.ts";

/** Reads and changes pi's record, as another surface would. */
function outside(folder) {
  const store = openLocalConversations(folder);
  const records = async () => (await store.list()).filter(({ host }) => host === "pi");
  const record = (holds = () => true) =>
    until(
      async () => (await records()).find(holds),
      async () => `${holds} in ${JSON.stringify(await records())}`,
    );
  return {
    store,
    records,
    record,
    inState: (wanted) => record(({ state }) => state === wanted),
    messageIs: (status) => record(({ messages }) => messages.at(-1)?.status === status),
    tell: async (text) => store.dispatch((await record()).id, telling(text), PERSON),
    async stop() {
      const { id, turnStartedAt } = await record(({ state }) => state === "working");
      await store.dispatch(id, { type: "stop", turnStartedAt }, PERSON);
    },
  };
}

describe.each(PIS)("pi $version", (host) => {
  const test = testWith("tmux", host.node);

  test("its state shows elsewhere through a whole conversation, and it takes messages and a stop", async ({
    world,
  }) => {
    const pi = await startPi(world, host, {
      settings: { retry: { maxRetries: 1, baseDelayMs: 20, provider: { maxRetries: 0 } } },
    });
    const { store, record, records, inState, messageIs, tell, stop } = outside(world.folder);
    await pi.flag({ title: "Review it" });
    const first = await inState("finished");
    expect(first).toMatchObject({
      title: "Start turn 1.",
      lastMessage: "Finished turn 1.",
      branch: "main",
      process: { pid: pi.pid },
    });
    await pi.type("half typed");
    await inState("idle");

    let release = pi.model.hold();
    await tell("Begin the work");
    await messageIs("delivered");
    await tell("Add an index");
    await messageIs("sending");
    pi.model.script({ status: 429 }, { status: 429 });
    release({ tool: "bash", input: { command: "true" } });
    const next = await pi.model.hears("Add an index");
    expect(next).toBe(pi.model.requests.at(pi.model.requests.indexOf(await pi.model.hears("Begin the work")) + 1));
    expect(next.body.messages.at(-1).role).toBe("user");
    expect((await inState("failed")).failure).toContain("429");
    expect(pi.model.requests.filter(({ all }) => all.includes("Add an index"))).toHaveLength(2);

    release = pi.model.hold();
    await tell("Try again");
    await pi.model.hears("Try again");
    await tell("Meant for that turn");
    await messageIs("sending");
    await stop();
    await messageIs("held");
    await inState("idle");
    await tell("Carry on");
    const { all } = await pi.model.hears("Carry on");
    for (const text of ["Add an index", "Meant for that turn"]) expect(all.split(text)).toHaveLength(2);
    await record(({ state, messages }) => state === "finished" && messages.at(-1).status === "delivered");
    await pi.shows("half typed");
    await pi.press("C-u");

    await pi.enter("/reload");
    await pi.shows("Reloaded");
    await tell("After the reload");
    await pi.model.hears("After the reload");
    await inState("finished");
    await pi.enter("/new");
    const second = await record(({ id }) => id !== first.id);
    expect(await store.read(first.id)).toBeUndefined();
    await until(async () => world.items()[0].askers[0].heirs);
    await pi.press("C-d");
    await pi.exited();
    expect(await records()).toMatchObject([{ id: second.id, state: "gone", hasExited: true }]);
  });

  test("a headless run shows while it works, waits for an answer if asked to, and leaves no row", async ({ world }) => {
    const model = await startOpenAiModel(world);
    const release = model.hold();
    const env = { ...configurePi(world, model), AGENT_INBOX_DIR: join(world.project, "inbox") };
    const run = world.run([...host.argv, "-e", REPOSITORY, "-p", "Do it"], { env });
    const { inState, records, tell } = outside(env.AGENT_INBOX_DIR);
    await inState("working");
    await expect(tell("Hello")).rejects.toThrow(`may write in ${world.project} without asking`);
    model.script("Done");
    release({ tool: "flag_for_user", input: { title: "Which port?", wait_seconds: 50 } });
    await until(async () => (await world.cli(["answer", "1", "8080"], { env })).code === 0);
    await model.hears("8080");
    expect(await run).toMatchObject({ code: 0, stdout: "Done\n" });
    expect(await records()).toEqual([]);
  });
});

testWith("tmux", NEW_PI.node)(
  "pi shows another extension's dialog elsewhere, and allows another agent's prompt after a y",
  async ({ world }) => {
    const gate = join(world.root, "gate.ts");
    writeFileSync(
      gate,
      'export default (pi) => pi.on("tool_call", async (_, ctx) => void (await ctx.ui.confirm("Run it?", "Sure?")));',
    );
    const pi = await startPi(world, NEW_PI, { args: ["-e", gate] });
    const { store, inState, record } = outside(world.folder);
    pi.model.script({ tool: "bash", input: { command: "true" } }, "All done");
    await pi.enter("Go");
    const [dialog] = (await inState("waiting")).prompts;
    expect((await world.cli(["show", dialog.id])).stdout).toMatch(
      new RegExp(`Run it\\?.*agent-inbox go ${dialog.id}`, "s"),
    );
    await pi.press("Enter");
    await inState("finished");

    const other = await fakeHost(store);
    const { id } = (await other.ask()).prompt;
    await pi.enter(`/inbox allow ${id}`);
    await pi.shows(/```\s+npm run db:migrate.*\[y\/N\]/s);
    await pi.type("y");
    await pi.press("Enter");
    await until(() => other.check().then(() => other.got.decisions.length > 0));
    await pi.shows("Allowed: npm run db:migrate");
    expect((await record()).closedPrompts).toHaveLength(1);
    expect((await pi.turn()).all).not.toContain("migrate");
  },
);
