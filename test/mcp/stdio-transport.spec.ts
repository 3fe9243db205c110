import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect } from "vitest";
import { test } from "../harness/test.ts";
import { LAUNCHER } from "../harness/world.ts";

const HUGE = "x".repeat(12_000_000);
const TOO_LONG = /over 10 MiB.*file/;

/** The server, with no client in between: `exchange` writes text to it, and resolves with its next message. */
function startServer(world, ...options) {
  const server = spawn(process.execPath, [LAUNCHER, "mcp", ...options], { cwd: world.project, env: world.env });
  world.onEnd(() => server.kill());
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  return async function exchange(text) {
    server.stdin.write(text);
    return JSON.parse((await lines.next()).value);
  };
}

test("a 12 MB call is refused with the limit, and the next call works", async ({ world }) => {
  const client = new Client({ name: "test", version: "1" });
  const server = { command: process.execPath, args: [LAUNCHER, "mcp"], cwd: world.project, env: world.env };
  await client.connect(new StdioClientTransport({ ...server, stderr: "ignore" }));
  world.onEnd(() => client.close());
  const flag = (detail) => client.callTool({ name: "flag_for_user", arguments: { title: "Review", detail } });
  await expect(flag(HUGE)).rejects.toThrow(TOO_LONG);
  await flag("é".repeat(100));
  expect(world.items()).toMatchObject([{ n: 1, detail: "é".repeat(100) }]);
});

test("a line that is too long is refused before it ends, and never under an id from its parameters", async ({
  world,
}) => {
  const exchange = startServer(world);
  const error = { code: -32600, message: expect.stringMatching(TOO_LONG) };
  const unfinished = `{"jsonrpc": "2.0", "id": "a", "method": "ping", "params": {"text": "${HUGE}`;
  expect(await exchange(unfinished)).toEqual({ jsonrpc: "2.0", id: "a", error });
  expect(await exchange('"}}\n{"jsonrpc":"2.0","id":2,"method":"ping"}\r\n')).toMatchObject({ id: 2, result: {} });
  expect(await exchange(`{"params":{"id":3,"text":"${HUGE}","id":4}}\n`)).toEqual({ jsonrpc: "2.0", error });
});

test("a malformed request gets an error in place of silence", async ({ world }) => {
  const exchange = startServer(world);
  expect(await exchange('{"id":1,"method":"ping"}\n')).toMatchObject({ id: 1, error: { code: -32600 } });
});

test("a quick call gets the same reply, or the same refusal, whether or not the SDK sees it", async ({ world }) => {
  const exchange = startServer(world, "--tools", "mailbox");
  const request = (method, params) => exchange(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
  const clientInfo = { name: "test", version: "1" };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  for (const args of [{ agent: "a" }, { agent: 1 }, {}]) {
    const call = { name: "msg_count", arguments: args };
    const direct = await request("tools/call", call);
    expect(direct).toHaveProperty("result.content");
    // Any key of the protocol's own leaves the call to the SDK.
    expect(await request("tools/call", { ...call, _meta: { "io.modelcontextprotocol/other": 1 } })).toEqual(direct);
  }
});
