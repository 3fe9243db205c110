import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect } from "vitest";
import { test } from "../harness/test.ts";
import { until } from "../harness/until.ts";
import { LAUNCHER } from "../harness/world.ts";

const question = { title: "Which database?", blocking: true };
const linesOf = (file) => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : []);

async function connect(world, name, { env, roots, args = [] } = {}) {
  const client = new Client({ name, version: "1" }, { capabilities: roots ? { roots: {} } : {} });
  if (roots)
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots.map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  const server = {
    command: process.execPath,
    args: [LAUNCHER, "mcp", ...args],
    cwd: world.home,
    env: { ...world.env, ...env },
  };
  await client.connect(new StdioClientTransport(server));
  world.onEnd(() => client.close());
  return (input, _meta) => client.callTool({ name: "flag_for_user", arguments: input, _meta });
}

/** A `codex` that records what it is asked to queue, and the metadata of a call from one of its open threads. */
function fakeCodex(world, exitCode = 0) {
  const [codexExecutable, queued] = [join(world.root, "codex"), join(world.root, "queued")];
  writeFileSync(codexExecutable, `#!/bin/sh\necho $* >> '${queued}'\nexit ${exitCode}\n`, { mode: 0o755 });
  const locks = join(world.home, ".codex/thread-writer-locks");
  mkdirSync(locks, { recursive: true });
  writeFileSync(join(locks, "thread.lock"), "");
  const meta = {
    threadId: "thread",
    "codex/sandbox-state-meta": { sandboxCwd: pathToFileURL(world.project).href },
    "codex/sandbox-launcher": { codexExecutable },
  };
  return { meta, queued: () => linesOf(queued) };
}

test("an editor that starts the server in the home folder still gets its workspace's inbox", async ({ world }) => {
  await (await connect(world, "Visual Studio Code", { roots: [world.project] }))(question);
  expect(world.items()).toMatchObject([{ source: "vscode", checkout: world.project }]);
});

test("a --project that is no folder is refused, and starts no list", async ({ world }) => {
  const flag = await connect(world, "cursor-vscode", { args: ["--project", join(world.root, "shpo")] });
  expect(await flag(question)).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/no folder .*shpo.*--project/) }],
  });
  expect(existsSync(world.folder)).toBe(false);
});

test("a blocking item rings once, while its call is still held", async ({ world }) => {
  const rings = join(world.root, "rings");
  const env = { AGENT_INBOX_NOTIFY: `echo "$INBOX_TITLE" >> '${rings}'` };
  const flag = await connect(world, "cursor-vscode", { env, roots: [world.project] });
  await flag({ title: "Read the notes" });
  const held = flag({ ...question, wait_seconds: 60 });
  await until(() => linesOf(rings).length > 0);
  await flag(question);
  await world.cli(["done", "2"]);
  await held;
  await flag({ title: "Which region?", blocking: true });
  await until(() => linesOf(rings).includes("Which region?"));
  expect(linesOf(rings)).toEqual(["Which database?", "Which region?"]);
});

test("an answer that a held call returns is not queued too, by this server or by another", async ({ world }) => {
  const { meta, queued } = fakeCodex(world);
  const env = { AGENT_INBOX_HOST: "codex" };
  const [flag] = await Promise.all([1, 2].map(() => connect(world, "codex-mcp-client", { env })));
  await flag({ title: "Which region?", blocking: true }, meta);
  const held = flag({ ...question, wait_seconds: 60 }, meta);
  await until(() => world.items()[1]);
  await world.cli(["answer", "2", "use Postgres"]);
  expect((await held).content[0].text).toContain("use Postgres");
  await world.cli(["answer", "1", "use Frankfurt"]);
  await until(() => world.items()[0].askers[0].deliveredAt);
  expect(queued()).toEqual([expect.stringMatching(/^queue --thread=thread (?!.*Postgres).*use Frankfurt/)]);
});

test("an answer that Codex will not queue stays owed, and comes with the next call", async ({ world }) => {
  const { meta, queued } = fakeCodex(world, 1);
  const flag = await connect(world, "codex-mcp-client");
  await flag(question, meta);
  await world.cli(["answer", "1", "use Postgres"]);
  await until(() => queued().length > 0 && !world.items()[0].askers[0].claim);
  expect((await flag({ title: "Which region?" }, meta)).content[0].text).toContain("use Postgres");
  expect(queued()).toHaveLength(1);
});

test("each try that Codex refuses leaves no copy of the answer behind", async ({ world }) => {
  const { meta, queued } = fakeCodex(world, 1);
  const flag = await connect(world, "codex-mcp-client");
  await flag(question, meta);
  const event = { hook_event_name: "UserPromptSubmit", session_id: "thread", cwd: world.project };
  await world.cli(["hook", "codex"], { input: JSON.stringify(event) });
  await world.cli(["answer", "1", "use Postgres"]);
  await until(() => queued().length > 0 && !world.items()[0].askers[0].claim);
  expect(queued()).toEqual([expect.stringContaining("outcome-")]);
  expect(readdirSync(join(world.folder, "conversations")).join()).not.toContain("outcome-");
});
