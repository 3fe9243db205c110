import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../harness/test.ts";
import { until } from "../harness/until.ts";
import { LAUNCHER } from "../harness/world.ts";

const eventIn = (world, fields) =>
  JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "one", cwd: world.project, ...fields });

async function hook(world, fields, options) {
  const { code, stdout } = await world.cli(["hook", "codex"], { input: eventIn(world, fields), ...options });
  expect(code).toBe(0);
  return JSON.parse(stdout || "{}");
}

const note = async (world, fields) => (await hook(world, fields)).hookSpecificOutput?.additionalContext;
const start = (source, fields) => ({ hook_event_name: "SessionStart", source, ...fields });
const ask = (world, conversation, title) =>
  world.cli(["add", "--blocking", title], { env: { CODEX_THREAD_ID: conversation } });
const slipsIn = (world) => readdirSync(join(world.folder, "conversations"));

test("a note holds only what changed, and after a compaction the whole list", async ({ world }) => {
  expect(await note(world)).toBeUndefined();
  await world.cli(["add", "Rotate the key"]);
  expect(await note(world)).toContain("Rotate the key");
  await world.cli(["add", "Renew the domain"]);
  expect(await note(world)).not.toContain("Rotate the key");
  expect(await note(world)).toBeUndefined();
  expect(await note(world, start("compact"))).toMatch(/Rotate the key.*Renew the domain/s);
});

test("a subagent's prompt does not use up its parent's answer", async ({ world }) => {
  await ask(world, "one", "Which database?");
  await world.cli(["answer", "1", "use Postgres"]);
  expect(await note(world, { agent_id: "helper" })).toBeUndefined();
  expect(await note(world)).toContain("use Postgres");
  expect(await note(world)).toBeUndefined();
});

test("no fault blocks a prompt, and the person is told the cause", async ({ world }) => {
  await world.cli(["add", "Rotate the key"]);
  writeFileSync(world.file(), '{"version": 1, "items": [');
  expect((await hook(world)).systemMessage).toContain(world.file());
  expect((await hook(world, {}, { env: { AGENT_INBOX_DIR: "here" } })).systemMessage).toContain("AGENT_INBOX_DIR");
  expect((await hook(world, {}, { input: "{}" })).systemMessage).toContain("session_id");
});

test("when it is unclear which of two Codex terminals was cleared, neither loses its question", async ({ world }) => {
  for (const session_id of ["one", "two"]) {
    await ask(world, session_id, `Question ${session_id}`);
    await hook(world, { session_id });
  }
  await hook(world, start("clear", { session_id: "three" }));
  expect(world.items().map(({ askers }) => askers[0].heirs)).toEqual([undefined, undefined]);
});

test("what is kept for a conversation goes after a month, and a damaged file only repeats the list", async ({
  world,
}) => {
  await world.cli(["add", "Rotate the key"]);
  await hook(world, { session_id: "../old" });
  const file = join(
    world.folder,
    "conversations",
    slipsIn(world).find((name) => name.includes("old")),
  );
  writeFileSync(file, "{");
  expect(await note(world, { session_id: "../old" })).toContain("Rotate the key");
  utimesSync(file, new Date(0), new Date(0));
  await hook(world, start("startup"));
  expect(slipsIn(world).join()).not.toContain("old");
});

test("one hook at most waits for Claude Code, and none once a prompt comes or nothing is open", async ({ world }) => {
  const env = { ...world.env, CLAUDE_PID: `${process.pid}` };
  const stop = eventIn(world, { hook_event_name: "Stop" });
  const args = ["hook", "claude-code", "--wake"];
  expect(await world.cli(args, { env, input: stop })).toMatchObject({ code: 0, stdout: "" });

  await ask(world, "one", "Which database?");
  const token = () =>
    readFileSync(
      join(
        world.folder,
        "conversations",
        slipsIn(world).find((name) => /^waiter.*json$/.test(name)),
      ),
      "utf8",
    );
  async function wait() {
    const before = token();
    const child = spawn(process.execPath, [LAUNCHER, ...args], { env });
    world.onEnd(() => child.kill());
    child.stdin.end(stop);
    const exit = once(child, "exit");
    await until(() => token() !== before);
    return { exit };
  }
  const [first, second] = [await wait(), await wait()];
  expect(await first.exit).toEqual([0, null]);
  await world.cli(["hook", "claude-code"], { env, input: eventIn(world) });
  expect(await second.exit).toEqual([0, null]);
});
