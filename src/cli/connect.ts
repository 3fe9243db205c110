/** Declares the `connect` and `disconnect` commands. Their code is in connection.ts, which loads only when one runs. */
import type { Command } from "commander";

export function addConnect(program: Command): void {
  program
    .command("connect")
    .description("Use a server's inbox and mailbox on this machine. Without a URL, show the connection")
    .argument("[url]")
    .option("--allow-http", "send tokens unencrypted to another machine, on a network that you trust")
    .option("--machine <name>", "what teammates see before this machine's paths (default: its host name)")
    .option("--control", "let your token, and the browsers that it pairs, see and answer this machine's prompts")
    .option("--no-control", "send the server only each agent's state again")
    .option("--json", "print the connection, without its tokens")
    .allowExcessArguments()
    .action(async (url: string | undefined, options, command: Command) => {
      const { connect, showConnection, changeControl } = await import("./connection.ts");
      if (url !== undefined) await connect(command, url, options);
      else await (options.control === undefined ? showConnection : changeControl)(command, options);
    });

  program
    .command("disconnect")
    .description("Forget the server and its tokens, and use the local files again")
    .action(async () => (await import("./connection.ts")).disconnect());
}
