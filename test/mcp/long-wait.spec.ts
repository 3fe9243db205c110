import { setImmediate as nextTurn } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { inboxTools } from "../../src/mcp/inbox-tools.ts";
import { mailboxToolsOver } from "../../src/mcp/mailbox-tools.ts";
import { createMcpServer } from "../../src/mcp/server.ts";
import { openMemoryInbox } from "../fixtures/memory-inbox.ts";

/** Moves the fake clock a second at a time. A wait also needs turns of the real event loop, which one jump would skip. */
async function passSeconds(seconds) {
  for (let passed = 0; passed < seconds; passed++) {
    await vi.advanceTimersByTimeAsync(1000);
    await nextTurn();
  }
}

/** Asks with the longest wait, lets four minutes pass, and resolves with the result's text. */
async function waitAs(name, options) {
  const { caller, deliveryState } = openMemoryInbox().agent("one");
  const store = { ...caller.store, watch: async () => async () => {} };
  const tools = inboxTools(async () => ({ caller: { ...caller, store }, deliveryState, canWake: false }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name, version: "1" });
  await Promise.all([createMcpServer("1", [tools]).connect(far), client.connect(near)]);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const call = client.callTool({ name: "flag_for_user", arguments: { title: "Deploy?", wait_seconds: 240 } }, options);
  const [{ content }] = await Promise.all([call, passSeconds(250)]);
  return content[0].text;
}

test("a long wait returns before a client's default time-out, and says how long it waited", async () => {
  expect(await waitAs("Some Editor")).toContain("still open after 50 s");
});

test("a client that is known to wait is held for as long as it asked", async () => {
  expect(await waitAs("codex-mcp-client", { timeout: 300_000 })).toContain("still open after 240 s");
});

test("the mailbox's waits are cut in the same way, its default for a request too", async () => {
  const { tools } = mailboxToolsOver(async (_, args) => args);
  const passed = async (name, args, client) =>
    (await tools.find(({ definition }) => definition.name === name).call(args, { client })).structuredContent;
  expect(await passed("msg_read_inbox", { wait_seconds: "240" }, "Some Editor")).toEqual({ wait_seconds: 50 });
  expect(await passed("msg_request", {}, undefined)).toEqual({ timeout_seconds: 50 });
  expect(await passed("msg_request", {}, "claude-code")).toEqual({});
});
