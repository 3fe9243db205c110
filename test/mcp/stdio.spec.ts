import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect } from "vitest";
import { keyOfFile } from "../../src/inbox/files/file-store.ts";
import { test } from "../harness/test.ts";
import { until } from "../harness/until.ts";
import { LAUNCHER } from "../harness/world.ts";

const INFO = { name: "Some Editor", version: "1" };

const CLIENTS = {
  "the 2.x client": {
    create: () => new Client(INFO, { versionNegotiation: { mode: "auto" } }),
    Transport: StdioClientTransport,
    call: (client, params, options) => client.callTool(params, options),
  },
  "the 1.x SDK": {
    create: () => new OldClient(INFO),
    Transport: OldTransport,
    call: (client, params, options) => client.callTool(params, undefined, options),
  },
};

const hasList = ({ folder }) => existsSync(folder) && readdirSync(folder).some(keyOfFile);
const flagged = (world, count) => until(() => hasList(world) && world.items().length === count);

describe.for(Object.keys(CLIENTS))("with %s", (name) => {
  const { create, Transport, call } = CLIENTS[name];

  async function connect(world, cwd = world.project) {
    const client = create();
    await client.connect(new Transport({ command: process.execPath, args: [LAUNCHER, "mcp"], cwd, env: world.env }));
    world.onEnd(() => client.close());
    const tool = (tool) => async (args, options) => {
      const { content, structuredContent, isError } = await call(client, { name: tool, arguments: args }, options);
      return { ...structuredContent, text: content[0].text, isError };
    };
    return { client, flag: tool("flag_for_user"), resolve: tool("resolve_user_item") };
  }

  test("the two tools are small and plain, and take arguments as models send them", async ({ world }) => {
    const { client, flag, resolve } = await connect(world);
    const { tools } = await client.listTools();
    expect(tools.map((tool) => tool.name)).toEqual(["flag_for_user", "resolve_user_item"]);
    expect(Buffer.byteLength(JSON.stringify(tools) + (client.getInstructions() ?? ""))).toBeLessThanOrEqual(2200);
    expect(JSON.stringify(tools)).not.toMatch(/anyOf|oneOf|\$ref/);

    const args = { title: "Which\n\x1b[31mone?", blocking: "true", options: '["x","y"]', kind: "decide", detail: null };
    expect(await flag(args)).toMatchObject({ n: 1, status: "open" });
    const { contents } = await client.readResource({ uri: "inbox://open" });
    expect(JSON.parse(contents[0].text)).toMatchObject([
      { title: "Which one?", blocking: true, options: ["x", "y"], kind: "decision", source: "some-editor" },
    ]);
    expect(await resolve({ n: "#1", note: "x" })).toMatchObject({ status: "done", closedBy: "some-editor" });
    expect(await resolve({ n: 7 })).toEqual({ isError: true, text: "There is no item 7. Nothing is open." });
    expect(await flag({ title: "Two", wait_seconds: 241 })).toMatchObject({ isError: true });
    expect(world.items()).toHaveLength(1);
  });

  test("two worktrees that ask under one title each hear their own answer", async ({ world }) => {
    const waits = [];
    for (const [command, cwd] of Object.entries({ "make up": world.project, "make down": world.worktree("next") })) {
      const { flag } = await connect(world, cwd);
      waits.push(flag({ title: "Approve the migration", command, options: ["Yes", "No"], wait_seconds: "50" }));
      await flagged(world, waits.length);
    }
    await world.cli(["answer", "2", "b: not yet"]);
    await world.cli(["answer", "1", "yes"]);
    expect(await Promise.all(waits)).toMatchObject([
      { n: 1, status: "done", choice: "Yes", text: expect.stringMatching(/make up.*A script \(not the user/s) },
      { n: 2, status: "done", choice: "No", note: "not yet" },
    ]);
  });

  test("a wait that runs out or is cancelled loses nothing: the next call brings the answer, once", async ({
    world,
  }) => {
    const { flag } = await connect(world);
    const silence = await flag({ title: "Deploy?", wait_seconds: 0.05 });
    expect(silence).toMatchObject({ status: "open", isError: undefined });
    expect(silence.text).toContain("silence is not consent");

    const cancelling = new AbortController();
    const cancelled = flag({ title: "Migrate?", wait_seconds: 50 }, { signal: cancelling.signal });
    await flagged(world, 2);
    cancelling.abort();
    await expect(cancelled).rejects.toThrow();
    await flag({ title: "Migrate?" });

    await world.cli(["done", "1", "2:", "go ahead"]);
    expect((await flag({ title: "Deploy?" })).text.match(/You asked #\d/g)).toEqual(["You asked #1", "You asked #2"]);
    expect((await flag({ title: "Another" })).text).not.toContain("go ahead");
  });

  test("calls that wait side by side each return their own answer alone", async ({ world }) => {
    const { flag } = await connect(world);
    const waits = [..."abcd"].map((title) => flag({ title, wait_seconds: 50 }));
    await flagged(world, 4);
    await world.cli(["done", "1-4"]);
    for (const { n, text } of await Promise.all(waits)) expect(text.match(/#\d/g)).toEqual([`#${n}`]);
  });

  test("an inbox folder that cannot be used fails the call, and not the server", async ({ world }) => {
    writeFileSync(world.folder, "");
    const { client, flag } = await connect(world);
    const fault = expect.stringMatching(new RegExp(`${world.folder}.*AGENT_INBOX_DIR`));
    expect(await flag({ title: "One" })).toEqual({ isError: true, text: fault });
    expect((await client.listTools()).tools).toHaveLength(2);
  });
});

test("the server exits when its input closes, even mid-wait, and has printed only protocol", async ({ world }) => {
  const server = spawn(process.execPath, [LAUNCHER, "mcp"], { cwd: world.project, env: world.env });
  world.onEnd(() => server.kill());
  const ending = Promise.all([text(server.stdout), text(server.stderr), once(server, "close")]);
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: INFO } });
  send({ method: "notifications/initialized" });
  server.stdin.write("not JSON\n");
  const params = { name: "flag_for_user", arguments: { title: "One", wait_seconds: 240 }, _meta: { progressToken: 1 } };
  send({ id: 2, method: "tools/call", params });
  await flagged(world, 1);
  server.stdin.end();

  const [stdout, stderr, [code]] = await ending;
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  for (const line of stdout.trim().split("\n")) expect(JSON.parse(line)).toMatchObject({ jsonrpc: "2.0" });
});
