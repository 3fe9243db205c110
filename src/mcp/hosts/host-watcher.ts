/** What the stdio MCP server does in the background for the conversations that its host's hooks record. */
import { ignoreError } from "../../inbox/debug.ts";
import { isConnected } from "../../local/store.ts";
import { openRecords } from "./records.ts";
import type { McpHost } from "./table.ts";

type Stop = () => Promise<void>;

async function start({ name, hooks }: McpHost): Promise<Stop | undefined> {
  const { store, isShown } = openRecords();
  if (!hooks || !isShown) return undefined;
  // A hook is too short-lived to tell a server anything. A connected store does so for as long as it is being watched.
  const stops = [isConnected() ? await store.watch(() => {}, "none") : undefined];
  stops.push(await hooks.watch?.(store, name, process.ppid));
  return async () => void (await Promise.all(stops.map((stop) => stop?.())));
}

/** Starts to watch, and returns the function that stops it. It never fails. */
export function watchHost(host: McpHost): () => void {
  const started = start(host).catch(ignoreError("watch the host"));
  return () => void started.then((stop) => stop?.());
}
