import { Argument, type Command } from "commander";
import type { Storage } from "../database/database.ts";
import { InboxError } from "../inbox/error.ts";
import { excerpt } from "../inbox/text.ts";
import type { Installation } from "../local/installation.ts";
import type { SourcesContext } from "../sources/context.ts";
import { SOURCE_NAMES, type SourceName } from "../sources/model.ts";
import type * as Actions from "./source-actions.ts";
import { TEAM_OPTION } from "./team.ts";

/** Declares the `agent-inbox source` commands. Their code is in source-actions.ts, and loads when one runs. */

/** Reads a source's name. The error does not repeat a long word, which could be a token. */
function parseName(typed: string): SourceName {
  const name = SOURCE_NAMES.find((each) => each === typed.toLowerCase());
  if (name) return name;
  const shown = typed.length <= 12 ? ` "${excerpt(typed, 12)}"` : " of that name";
  throw new InboxError("invalid", `There is no source${shown}. There are: ${SOURCE_NAMES.join(", ")}.`);
}

const nameArgument = (syntax: string): Argument => new Argument(syntax, SOURCE_NAMES.join(", ")).argParser(parseName);

export function addSourceCommands(program: Command, installation: Installation): void {
  const source = program.command("source").description("Bring in GitHub, Linear, Slack and Todoist");

  async function run(
    work: (actions: typeof Actions, context: SourcesContext, storage: Storage) => Promise<void>,
    team?: string,
  ) {
    const { context, storage } = (await import("../sources/local.ts")).localSources(installation);
    try {
      await work(await import("./source-actions.ts"), await context(team), storage);
    } finally {
      await storage.close();
    }
  }

  source
    .command("add")
    .description("Connect a source, or give it a new token, which is typed unseen or piped in")
    .addArgument(nameArgument("<source>"))
    .option("--gh", "take GitHub's token from `gh auth token`")
    .option("--base-url <url>", "where its API is, as for GitHub Enterprise")
    .option("--reaction <emoji>", "the reaction that brings a Slack message in (default: eyes)")
    .option(...TEAM_OPTION)
    .allowExcessArguments()
    .action((name, options, { args }: Command) => {
      if (args.length === 1) return run(({ add }, context) => add(context, name, options), options.team);
      throw new InboxError(
        "invalid",
        `A token on the command line stays in your shell's history. Run agent-inbox source add ${name} alone.`,
      );
    });

  source
    .command("list")
    .description("Show each source, when it was synced and what is wrong with it")
    .option("--json", "print an array of sources")
    .option(...TEAM_OPTION)
    .action((options) => run(({ list }, context) => list(context, options), options.team));

  source
    .command("dismiss")
    .description("Clear the list of actions that a source refused")
    .addArgument(nameArgument("[source]"))
    .option(...TEAM_OPTION)
    .action((name, { team }) => run(({ dismiss }, context) => dismiss(context, name), team));

  source
    .command("remove")
    .description("Forget a source's token and all that was copied from it")
    .addArgument(nameArgument("<source>"))
    .option("--force", "discard actions that have yet to reach it")
    .option(...TEAM_OPTION)
    .action((name, { force, team }) => run(({ remove }, context) => remove(context, name, force), team));

  source
    .command("sync")
    .description("Fetch what is new, send queued actions, and close items whose pull request or issue has ended")
    .addArgument(nameArgument("[source]"))
    .option("--json", "print an array of reports")
    .action((name, options) => run(({ syncAll }, context) => syncAll(context, name, options)));

  source
    .command("watch")
    .description("Sync every minute until interrupted, so that items close themselves with no server")
    .action(() => run(({ watch }, context, storage) => watch(context, storage)));
}
