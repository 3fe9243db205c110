/** What an MCP server that Codex has started does in the background, to show its conversations in the inbox. */
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { LiveConversationStore } from "../../../inbox/conversations/store.ts";
import { ignoreError } from "../../../inbox/debug.ts";
import { codexSocket } from "./socket.ts";

/** Codex waits for the server's list of tools, which must not wait for this work to load. */
const START_DELAY_MS = 250;

/** Resolves with the function that stops it. */
export async function watchCodex(store: LiveConversationStore, _host: string, pid: number) {
  const stopping = new AbortController();
  const { signal } = stopping;

  async function run(): Promise<void> {
    await sleep(START_DELAY_MS, undefined, { ref: false });
    if (signal.aborted) return;
    await (await import("./own-process.ts")).followOwnProcess(store, pid, signal);
    if (existsSync(codexSocket())) await (await import("./leader.ts")).followDaemonWhenLeader(store, signal);
  }

  run().catch(ignoreError("follow Codex's conversations"));
  return async (): Promise<void> => stopping.abort();
}
