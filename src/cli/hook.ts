import type { Command } from "commander";
import { type HookOptions, runHook } from "../mcp/hosts/hook.ts";

/** Adds the command that hosts run as a hook. It takes any arguments, since a usage error would be the hook's failure. */
export function addHook(program: Command): void {
  program
    .command("hook", { hidden: true })
    .description("Run by a host when a conversation starts or gets a prompt, with the event on standard input")
    .argument("[host]", "the host that runs it", "agent")
    .option("--wake", "wait for an answer, and wake Claude Code with it")
    .option("--overflow", "attach the answers that do not fit in the prompt's first hook")
    .allowUnknownOption()
    .allowExcessArguments()
    .action((host: string, options: HookOptions) => runHook(host, options));
}
