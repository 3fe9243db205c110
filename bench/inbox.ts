// What several benchmarks need: direct writes to a list, an MCP client, and a run beside the original plugin.
import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { dispatch } from "../src/inbox/store.ts";
import { locateFolder, openLocalStore } from "../src/local/store.ts";
import { LAUNCHER, REPOSITORY } from "../test/harness/world.ts";

/** The inbox of a world's project, as the person writes to it from this process. */
export async function openInbox({ folder, project: path }) {
  const { project, place } = await locateFolder(path, folder);
  const caller = { store: openLocalStore(folder), project, actor: { role: "person", ...place } };
  return {
    ...caller,
    add: async (request) => (await dispatch(caller, { type: "flag", id: crypto.randomUUID(), request })).items[0],
    answer: (n, words) => dispatch(caller, { type: "close", numbers: [n], status: "done", words }),
  };
}

const clientInfo = { name: "bench", version: "1" };

/** The lines that take an MCP server from its start to its list of tools. */
export const HANDSHAKE = [
  { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

/** A client of a new `agent-inbox mcp`, which ends with the world. */
export async function connectMcp(world) {
  const client = new Client({ name: "bench", version: "1" });
  const command = { command: process.execPath, args: [LAUNCHER, "mcp"], cwd: world.project, env: world.env };
  await client.connect(new StdioClientTransport(command));
  world.onEnd(() => client.close());
  return client;
}

/** Our plugin, and with `--peer-plugin <dir>` a checkout of jctosta/agent-inbox, each measured by `measure`. */
export async function sideBySide(option, measure) {
  const peer = option("peer-plugin");
  return { ours: await measure(REPOSITORY), peer: peer && (await measure(resolve(peer))) };
}
