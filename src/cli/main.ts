import { Command, CommanderError } from "commander";
import { VERBS, type VerbName } from "../../commands/verbs.ts";
import { hasCode } from "../local/disk.ts";
import type { Installation } from "../local/installation.ts";
import { callerOf, hasScreen, projectOption } from "./caller.ts";
import { addCompletion } from "./completion.ts";
import { addConnect } from "./connect.ts";
import { addDoctor } from "./doctor.ts";
import { addHook } from "./hook.ts";
import { addList, list } from "./list.ts";
import { addMailbox } from "./mailbox/commands.ts";
import { fail, print } from "./output.ts";
import { addPush } from "./push.ts";
import { addSecret } from "./secret.ts";
import { addServe } from "./serve.ts";
import { addSetup } from "./setup/command.ts";
import { addSources } from "./source.ts";
import { addStatus } from "./status.ts";
import { addToken } from "./token.ts";
import { addVerbs } from "./verbs.ts";
import { addWait } from "./wait.ts";
import { addWebhook } from "./webhook.ts";

/** Everything that a quick command does not need is imported by the action that does. */
export function createProgram(installation: Installation): Command {
  const { version } = installation;
  const program: Command = new Command("agent-inbox")
    .description("The one place where coding agents wait for you. They ask, you answer, they carry on.")
    .option("-v, --version", "output the version number")
    // Commander's own would print the version and drop the answer in `answer 3 run pytest -v`.
    .hook("preSubcommand", () => {
      if (program.opts().version) program.error("unknown option '-v'");
    })
    .option("--project <dir>", "a folder of the project to work on (default: this one)")
    .helpCommand(true)
    .exitOverride()
    .configureOutput({ outputError: (message) => fail(withWayOut(message)) })
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) => `${command.name()} ${argumentsOf(command)}`.trim(),
    });

  addList(program);
  addVerbs(program);
  addSecret(program);
  addWait(program);
  addStatus(program);
  addSetup(program, installation);
  addDoctor(program, installation);
  addHook(program);
  addMailbox(program, installation);
  addSources(program, installation);
  addServe(program, installation);
  addToken(program, installation);
  addPush(program, installation);
  addConnect(program);
  addWebhook(program, installation);
  addCompletion(program);

  program
    .command("mcp")
    .description("Serve the tools over standard input and output, for any MCP host")
    .option("--tools <sets>", "inbox, mailbox, sources, or several with commas (default: inbox)")
    .option("--agent <name>", "the one mailbox name that this connection may use")
    .option("--channel", "send mailbox previews as Claude Code channel events")
    .action(async (choice, command: Command) => {
      const { serveOverStdio } = await import("../mcp/stdio.ts");
      const isDefault = Object.keys(choice).length === 0;
      const sets = isDefault ? undefined : await (await import("../mcp/tool-sets.ts")).toolSets(installation, choice);
      const hasTransport = process.env.MAILBOX_TRANSPORT && /mailbox/i.test(choice.tools ?? "");
      if (hasTransport && !(await (await import("./mailbox/transport.ts")).openTransport(installation)).hasStdio)
        return;
      serveOverStdio({ version, folder: projectOption(command), sets });
    });

  program
    .command("demo")
    .description("Try it in a scratch folder: a scripted agent asks, you answer, it carries on")
    .action(async () => (await import("./demo.ts")).demo(installation));

  return program.allowExcessArguments().action(async () => {
    if (program.opts().version) return print(version);
    const [stranger] = program.args;
    if (stranger !== undefined) program.error(`unknown command '${stranger}'`);
    const caller = await callerOf(program);
    if (!hasScreen()) return list(caller, {});
    const { openInbox } = await import("../tui/open.ts");
    await (await openInbox(caller, { installation })).closed;
  });
}

const argumentsOf = (command: Command): string =>
  (command.parent?.parent ? undefined : VERBS[command.name() as VerbName]?.takes) ??
  command.usage().replace("[options]", "").trim();

function withWayOut(message: string): string {
  const cause = message
    .trim()
    .replace(/^error: /, "")
    .replace(/\.$/, "");
  if (cause.includes("Did you mean")) return cause;
  return `${cause}. ${cause.startsWith("unknown option") ? "Put -- before words that start with a dash, or see" : "See"} --help.`;
}

export async function main(installation: Installation): Promise<void> {
  // As in `agent-inbox list | head`.
  process.stdout.on("error", (error) => (hasCode(error, "EPIPE") ? process.exit() : fail(error)));
  try {
    await createProgram(installation).parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode;
    else fail(error);
  }
}
