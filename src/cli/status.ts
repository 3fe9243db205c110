import type { Command } from "commander";
import { readAgents } from "../../commands/caller.ts";
import { messageOf } from "../inbox/error.ts";
import { listAllProjects, type ProjectListing } from "../inbox/store.ts";
import { conversationsIn } from "../inbox/view/agents.ts";
import { countsOf, statusOf } from "../inbox/view/list-contents.ts";
import { countsWith } from "../inbox/view/waits.ts";
import { commandCallerOf } from "./caller.ts";
import { fail, print, printJson } from "./output.ts";

/** Adds the `status` command, which prints a short count for a status line. */
export function addStatus(program: Command): void {
  program
    .command("status")
    .description("Print one short line for tmux or a status line; nothing when nothing waits")
    .option("--all", "count every project")
    .option("--json", "print the counts")
    .action(async ({ all, json }, command: Command) => {
      const caller = await commandCallerOf(command);
      const { store, project } = caller;
      const here = (): Promise<ProjectListing> =>
        store.read(project).then(
          (inbox) => ({ project, inbox }),
          (error) => ({ project, fault: messageOf(error) }),
        );
      const [listed, agents] = await Promise.all([
        all ? listAllProjects(caller) : Promise.all([here()]),
        readAgents(caller, { only: "waits" }),
      ]);
      const items = listed.flatMap(({ inbox }) => inbox?.items ?? []);
      const conversations = all ? agents.conversations : conversationsIn(project, agents.conversations);
      const { waiting, blocking, snoozed } = countsWith(countsOf(items, Date.now()), conversations);
      const counts = { waiting, blocking, snoozed };
      const faults = [...listed, agents].flatMap(({ fault }) => fault ?? []);
      // A status line shows standard output alone, and must not pass a fault off as nothing waiting.
      const damaged = agents.conversations.filter(({ fault, machine }) => fault && !machine).length;
      const line = [statusOf(counts), faults.length > 0 && "⚠ inbox unreadable", damaged > 0 && `⚠ ${damaged} unknown`]
        .filter(Boolean)
        .join(" ");
      if (json) printJson({ ...counts, unreadable: faults.length + damaged });
      else if (line) print(line);
      for (const fault of faults) fail(fault);
    });
}
