import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { inboxTools } from "../../src/mcp/inbox-tools.ts";
import { createMcpServer } from "../../src/mcp/server.ts";
import { openDesk } from "../fixtures/desk.ts";

/** Asks with the longest wait, lets four minutes pass, and resolves with the result's text. */
async function waitAs(name, options) {
  const { caller, deliveryState } = openDesk().agent("one");
  const store = { ...caller.store, watch: async () => async () => {} };
  const tools = inboxTools(async () => ({ caller: { ...caller, store }, deliveryState, canWake: false }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name, version: "1" });
  await Promise.all([createMcpServer("1", [tools]).connect(far), client.connect(near)]);
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const call = client.callTool({ name: "flag_for_user", arguments: { title: "Deploy?", wait_seconds: 240 } }, options);
  const [{ content }] = await Promise.all([call, vi.advanceTimersByTimeAsync(250_000)]);
  return content[0].text;
}

test("a long wait returns before a client's default time-out, and says how long it waited", async () => {
  expect(await waitAs("Some Editor")).toContain("still open after 50 s");
});

test("a client that is known to wait is held for as long as it asked", async () => {
  expect(await waitAs("codex-mcp-client", { timeout: 300_000 })).toContain("still open after 240 s");
});
