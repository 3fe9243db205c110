// Races Claude Code's own dialog against answers from outside, and checks each against what the model was told.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { answering } from "../fixtures/conversations.ts";
import { bash, DIALOG } from "./claude-waits.ts";
import { until } from "./until.ts";

const APPEND = bash("echo ran >> runs");
const SUBAGENT = {
  tool: "Agent",
  input: { description: "Help", prompt: "Help out.", subagent_type: "general-purpose" },
};

/** The two answers fall up to this far apart, which is about one poll of the mod. */
const SPREAD_MS = 120;

/** Numbers from 0 to 1, the same for the same seed. */
function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** What the model was told of the last calls that it made, in their order. */
function toldOf({ body }) {
  const blocks = (message) => (Array.isArray(message.content) ? message.content : []);
  const uses = blocks(body.messages.findLast((message) => blocks(message).some(({ type }) => type === "tool_use")));
  const results = body.messages.flatMap(blocks).filter(({ type }) => type === "tool_result");
  return uses
    .filter(({ type }) => type === "tool_use")
    .map(({ id }) => {
      const own = results.filter(({ tool_use_id }) => tool_use_id === id);
      assert.equal(own.length, 1, "a call has one result");
      return { hasRun: !own[0].is_error, text: JSON.stringify(own[0].content) };
    });
}

/** Runs at least `count` races, and resolves with how many ended in each way. It throws at the first that is wrong. */
export async function runRaces(world, claude, { count, seed }) {
  const random = randomFrom(seed);
  const outside = join(world.root, "outside.txt");
  writeFileSync(outside, "text");
  const read = { tool: "Read", input: { file_path: outside } };
  const shapes = [
    { name: "back to back", calls: [APPEND, APPEND] },
    { name: "at once", calls: [read, read, read] },
    { name: "a subagent's", calls: [APPEND, APPEND], isSubagent: true },
    { name: "No at the desk", calls: [read], key: "3" },
  ];
  const tally = { races: 0 };

  async function race(prompt, key, isDeskUsed) {
    const decision = random() < 0.5 ? { type: "allow" } : { type: "deny", words: `for ${prompt.id}` };
    const lead = (random() * 2 - 1) * SPREAD_MS;
    const isStillOpen = async () => (await claude.record()).prompts.some(({ id }) => id === prompt.id);
    await until(async () => DIALOG.test(await claude.screen()) || !(await isStillOpen()));
    // A dialog ignores keys that come as it opens.
    if (isDeskUsed) await sleep(200);
    await Promise.all([
      sleep(Math.max(0, -lead))
        .then(() => claude.act(answering(prompt, decision)))
        .catch((error) => assert.equal(error.code, "conflict", error.message)),
      isDeskUsed && sleep(Math.max(0, lead + SPREAD_MS / 2)).then(() => claude.press(key)),
    ]);
    return { prompt, decision, result: await claude.resultOf(prompt) };
  }

  for (let round = 0; tally.races < count; round++) {
    const { name, calls, isSubagent, key = "Enter" } = shapes[round % shapes.length];
    const isDeskUsed = random() < 0.8;
    writeFileSync(join(world.project, "runs"), "");
    const seen = new Set((await claude.recorded((record) => record)).closedPrompts.map(({ id }) => id));
    let [hasAsked, told] = [false, undefined];
    function reply(request) {
      const isMain = request.all.includes("Race 0.");
      if (isMain && isSubagent) return request.news.includes(`Race ${round}.`) ? SUBAGENT : "Waiting.";
      if (hasAsked) told ??= toldOf(request);
      hasAsked = true;
      return told ? "Done." : calls;
    }
    claude.model.replyWith(reply);
    await claude.enter(`Race ${round}.`);

    const races = [];
    while (races.length < calls.length) {
      // A late key at the desk may have answered the next dialog already.
      const prompt = await claude.recorded(({ closedPrompts, prompts, state }) => {
        const next = [...closedPrompts, ...prompts].filter(({ id }) => !seen.has(id));
        return (next.find((each) => !each.result) && prompts[0]) || next[0] || (told && state === "finished" && {});
      });
      seen.add(prompt.id);
      assert.equal(prompt.unanswerableReason, undefined);
      races.push(prompt.text ? await race(prompt, key, isDeskUsed) : { prompt, result: prompt.result ?? "closed" });
    }
    await claude.recorded(({ state }) => state === "finished" || state === "idle");
    await claude.press("C-u");
    if (!told) await claude.enter("Go on.");
    await until(() => told);
    await claude.reaches("finished");

    const context = `seed ${seed}, round ${round}, ${name}: ${JSON.stringify({ races, told }, null, 1)}`;
    for (const [index, { prompt, decision, result }] of races.entries()) {
      const { hasRun, text } = told[index];
      const deniedFor = /for (p\w{6})/.exec(text)?.[1];
      assert.equal(deniedFor, result === "denied" ? prompt.id : undefined, context);
      if (result === "allowed") assert.ok(hasRun && decision.type === "allow", context);
      if (result === "closed") assert.ok(isDeskUsed && hasRun === (key === "Enter"), context);
      assert.notEqual(result, "sent", context);
      tally[`${name}: ${result}`] = (tally[`${name}: ${result}`] ?? 0) + 1;
      if (isDeskUsed && decision) tally.races++;
    }
    const runs = readFileSync(join(world.project, "runs"), "utf8").split("\n").length - 1;
    assert.equal(runs, calls[0] === APPEND ? told.filter(({ hasRun }) => hasRun).length : 0, context);
  }
  return tally;
}
