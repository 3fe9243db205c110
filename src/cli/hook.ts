/**
 * `agent-inbox hook HOST [--wake | --overflow]`, which a host runs with an event on standard input. It holds up every
 * prompt, so it has a bundle of its own, without commander and the other commands.
 */
import { openDebugLog } from "../local/debug-log.ts";
import { runHook } from "../mcp/hosts/hook.ts";

/** Ignores arguments that it does not know, because a usage error would make the host block the prompt. */
export async function main(): Promise<void> {
  const args = process.argv.slice(process.argv.indexOf("hook", 2) + 1);
  const host = args.find((arg) => !arg.startsWith("-")) ?? "agent";
  openDebugLog("hook");
  await runHook(host, { wake: args.includes("--wake"), overflow: args.includes("--overflow") });
}
