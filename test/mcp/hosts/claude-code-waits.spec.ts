import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { openLocalConversations } from "../../../src/local/conversations.ts";
import { startAnthropicModel } from "../../harness/anthropic-model.ts";
import { CLAUDE, claudeEnvironment } from "../../harness/claude.ts";
import { bash, startTrackedClaude } from "../../harness/claude-waits.ts";
import { testWith } from "../../harness/test.ts";
import { until } from "../../harness/until.ts";

const test = testWith("tmux");

const MODS_OFF = ["--managed-settings", '{"allowManagedModsOnly":true}'];
const touch = (name) => bash(`touch ${name}`);

async function setUp(world) {
  claudeEnvironment(world, {});
  expect(await world.cli(["setup", "claude-code", "--yes"])).toMatchObject({ code: 0 });
}

async function start(world) {
  await setUp(world);
  const claude = await startTrackedClaude(world, { plugin: null, args: MODS_OFF });
  return { ...claude, when: (isWanted) => claude.recorded((record) => isWanted(record) && record) };
}

test("with mods off, permissions and questions are answered from outside or at the desk", async ({ world }) => {
  const claude = await start(world);
  const isMade = (name) => existsSync(join(world.project, name));
  const options = ["Postgres", "SQLite"].map((label) => ({ label, description: label }));
  const question = { question: "Which database?", header: "Database", multiSelect: false, options };
  const slow = bash("until test -f go-on; do sleep 0.05; done; touch desk");
  const asks = { tool: "AskUserQuestion", input: { questions: [question] } };
  claude.model.script(touch("same"), touch("same"), asks, slow, "All done.");
  await claude.enter("Set up the database");

  const [first] = await claude.prompts();
  expect(first).toMatchObject({ kind: "permission", text: "touch same", folder: world.project });
  await claude.shows("Do you want to proceed?");
  await claude.answer(first, { type: "deny", words: "Not yet" });
  await claude.model.hears("Not yet");
  const [second] = (await claude.when(({ prompts }) => prompts[0] && prompts[0].id !== first.id)).prompts;
  expect(isMade("same")).toBe(false);
  await claude.answer(second, { type: "allow" });

  const [asked] = (await claude.when(({ prompts }) => prompts[0]?.kind === "question")).prompts;
  expect(isMade("same")).toBe(true);
  await claude.answer(asked, { type: "answers", answers: [{ picked: [1] }] });
  await claude.model.hears('"Which database?"="SQLite"');

  const [slows] = (await claude.when(({ prompts }) => prompts[0]?.text.includes("desk"))).prompts;
  await claude.shows("until test");
  await claude.answerAtDesk(slows, "Enter");
  await claude.when(({ state }) => state === "working");
  writeFileSync(join(world.project, "go-on"), "");
  const finished = await claude.when(({ state }) => state === "finished");
  expect(finished).toMatchObject({ title: "Set up the database", lastMessage: "All done.", canStop: false });
  expect(finished.closedPrompts.map(({ result }) => result)).toEqual(["sent", "sent", "sent", "closed"]);

  claude.model.script(touch("never"));
  await claude.enter("Once more");
  const { turnStartedAt } = await claude.when(({ canStop }) => canStop);
  await claude.act({ type: "stop", turnStartedAt });
  await claude.when(({ state }) => state === "idle");
  expect(isMade("never")).toBe(false);

  claude.model.script(touch("never"));
  await claude.act({ type: "tell", id: "one", text: "Try another way" });
  await claude.when(({ messages }) => messages[0].reason?.includes("interruption"));
  await claude.enter("Ask me again");
  process.kill((await claude.prompts())[0].process.pid, "SIGKILL");
  const [unnamed] = (await claude.when(({ prompts }) => prompts[0]?.unanswerableReason)).prompts;
  await claude.answerAtDesk(unnamed, "Escape");
  expect(isMade("never")).toBe(false);

  await claude.reaches("idle");
  await claude.enter("/exit");
  await claude.exited();
  expect(await claude.store.list()).toMatchObject([{ hasExited: true }]);
});

test("with mods off, a message waits for the turn's end, arrives once, and follows a failure", async ({ world }) => {
  const claude = await start(world);
  const release = await claude.holdTurn();
  await claude.act({ type: "tell", id: "one", text: "Use the staging database" });
  expect((await claude.when(({ messages }) => messages[0].status === "held")).messages[0].reason).toContain("ends");

  claude.model.script({ status: 429, error: { type: "rate_limit_error", message: "Slow down" } });
  release("Done.");
  await claude.model.hears("Use the staging database");
  expect((await claude.when(({ state }) => state === "failed")).failure).toContain("Slow down");

  claude.model.script("Trying again.");
  await claude.act({ type: "tell", id: "two", text: "Try again" });
  const { messages } = await claude.when(({ lastMessage }) => lastMessage === "Trying again.");
  expect(messages.map(({ status }) => status)).toEqual(["delivered", "delivered"]);
  expect(claude.model.requests.at(-1).all.split("Try again")).toHaveLength(2);
});

test("with mods off, several prompts are each answered alone, and a subagent's dialog still opens", async ({
  world,
}) => {
  const claude = await start(world);
  mkdirSync(join(world.root, "outside"));
  const reads = ["one", "two"].map((name) => {
    const file_path = join(world.root, "outside", name);
    writeFileSync(file_path, `The text of ${name}`);
    return { tool: "Read", input: { file_path } };
  });
  const delegate = { tool: "Agent", input: { description: "Make a file", prompt: "Make the file" } };
  const step = ({ news }) => (news.includes("Make the file") ? touch("sub") : "Launched.");
  claude.model.script(reads, delegate, step, step);
  await claude.enter("Read both");

  const { prompts } = await claude.when((each) => each.prompts.filter((one) => one.mayHaveClosed).length === 2);
  const about = (name) => prompts.find(({ title }) => title.endsWith(name));
  await claude.answer(about("two"), { type: "allow" });
  expect(await claude.prompts(1)).toMatchObject([{ id: about("one").id }]);
  await claude.answer(about("one"), { type: "deny" });
  expect((await claude.model.hears("The text of two")).news).not.toContain("The text of one");

  const [subagents] = (await claude.when((each) => each.prompts[0]?.subagent)).prompts;
  expect(subagents).toMatchObject({ text: "touch sub", unanswerableReason: expect.stringContaining("subagent") });
  await claude.shows("touch sub");
  await claude.answerAtDesk(subagents, "Enter");
  await until(() => existsSync(join(world.project, "sub")));
});

test("with mods off, a headless run is denied at once", async ({ world }) => {
  await setUp(world);
  const model = await startAnthropicModel(world);
  model.script(touch("never"), "Gave up.");
  const run = [CLAUDE, "--permission-mode", "default", "-p", "Go"];
  expect(await world.run(run, { env: claudeEnvironment(world, model) })).toMatchObject({ stdout: "Gave up.\n" });
  expect(existsSync(join(world.project, "never"))).toBe(false);
  expect(await openLocalConversations(world.folder).list()).toEqual([]);
});
