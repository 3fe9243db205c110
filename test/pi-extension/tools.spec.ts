import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { startOpenAiModel } from "../harness/openai-model.ts";
import { configurePi, NEW_PI, PIS, startPi } from "../harness/pi.ts";
import { testWith } from "../harness/test.ts";
import { until } from "../harness/until.ts";
import { LAUNCHER, REPOSITORY } from "../harness/world.ts";

describe.each(PIS)("pi $version", (host) => {
  const test = testWith(host.node);

  test("arguments work as models really send them, and pi's shell acts as the same agent", async ({ world }) => {
    const model = await startOpenAiModel(world);
    const loose = { title: "Which?", blocking: "true", options: '["x","y"]', kind: "decide", detail: null };
    const cli = `"${process.execPath}" "${LAUNCHER}"`;
    model.script(
      { tool: "flag_for_user", input: loose },
      { tool: "flag_for_user", input: { detail: "No title" } },
      { tool: "resolve_user_item", input: { n: "#1", status: "drop", note: null } },
      { tool: "bash", input: { command: `${cli} add Approve && ${cli} done 2 yes` } },
    );
    const { code } = await world.run([...host.argv, "-e", REPOSITORY, "-p", "Go."], { env: configurePi(world, model) });

    expect(code).toBe(0);
    const [, flagged, refused, resolved] = model.requests.map(({ news }) => news);
    expect(flagged).toBe("Flagged as #1. It is open. To get the outcome, repeat the title with wait_seconds.");
    expect(refused).toMatch(/^The title is missing/);
    expect(resolved).toBe("Closed #1 as dropped, in your name.");
    const [byTool, byShell] = world.items();
    expect(byTool).toMatchObject({ blocking: true, options: ["x", "y"], kind: "decision", closedBy: "pi" });
    expect(byShell).toMatchObject({ closedBy: "pi", askers: [{ conversation: byTool.askers[0].conversation }] });
  });

  test("an RPC client gets the rows as text, and its answers are a script's", async ({ world }) => {
    const model = await startOpenAiModel(world);
    const [node, ...args] = [...host.argv, "-e", REPOSITORY, "--mode", "rpc"];
    const pi = spawn(node, args, { cwd: world.project, env: { ...world.env, ...configurePi(world, model) } });
    const exit = once(pi, "exit");
    world.onEnd(() => pi.kill("SIGKILL"));
    let output = "";
    pi.stdout.setEncoding("utf8").on("data", (chunk) => {
      output += chunk;
    });
    const send = (command) => pi.stdin.write(`${JSON.stringify(command)}\n`);

    model.script({ tool: "flag_for_user", input: { title: "Ship it?" } });
    model.hold();
    send({ type: "prompt", message: "Go." });
    await until(() => /"widgetLines":\["⚑ 1 waiting on you.*☐ 1 +do +Ship it\?/.test(output));
    await model.hears("Flagged as #1.");
    send({ type: "prompt", message: "/answer 1 yes-ship" });
    await until(() => world.items()[0].askers[0].claim);

    // Unlike Esc, this leaves the answer's message in pi's queue.
    send({ type: "abort" });
    await until(() => output.includes("You stopped the agent"));
    send({ type: "prompt", message: "Go on." });
    const { all } = await model.hears("Go on.");
    expect(all.match(/.*yes-ship.*/g)).toEqual(["A script (not the user in person) answered: `yes-ship`"]);
    pi.stdin.end();
    await exit;
  });
});

testWith("tmux", NEW_PI.node)("a command that another extension sends is not the person's", async ({ world }) => {
  await world.cli(["add", "Approve the migration"]);
  const other = join(world.root, "other.js");
  const send = 'pi.sendUserMessage("/answer 1 yes", { expandPromptTemplates: true })';
  writeFileSync(other, `export default (pi) => pi.on("agent_settled", () => { ${send}; });`);
  const pi = await startPi(world, NEW_PI, { args: ["-e", other] });
  await pi.turn();
  await pi.shows("Answered 1");
  expect(world.items()[0].closedBy).toBe("script");
});

testWith(NEW_PI.node)(
  "an agent whose worktree is removed under it still asks in its project's list",
  async ({ world }) => {
    const cwd = world.worktree("feat/orders");
    const model = await startOpenAiModel(world);
    model.script({ tool: "flag_for_user", input: { title: "Before" } });
    const release = model.hold();
    const ended = world.run([...NEW_PI.argv, "-e", REPOSITORY, "-p", "Go."], { cwd, env: configurePi(world, model) });
    await model.hears("Flagged as #1.");
    world.git("worktree", "remove", "--force", cwd);
    release({ tool: "flag_for_user", input: { title: "After" } });
    await ended;
    expect(world.items().map(({ title, branch }) => [title, branch])).toEqual([
      ["Before", "feat/orders"],
      ["After", "feat/orders"],
    ]);
  },
);
