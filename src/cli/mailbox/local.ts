import type { Command } from "commander";
import { ignoreError } from "../../inbox/debug.ts";
import type { Installation } from "../../local/installation.ts";
import { clientOf, type MailboxClient } from "../../mailbox/client.ts";
import { type CallerSettings, openLocalMailbox } from "../../mailbox/local.ts";
import { cleanUp } from "../../mailbox/maintenance.ts";
import { indexNextBatch } from "../../mailbox/search-index.ts";
import { callerOf } from "../caller.ts";

/** Runs a `mailbox` subcommand against this machine's database. */

/** The subcommands after which one batch of maintenance runs, in case no MCP server is running to do it. */
const CHANGING = ["send", "broadcast", "delegate", "retry", "purge", "import", "call"];

/** Runs one command in this machine's mailbox. */
export async function runLocally(
  installation: Installation,
  command: Command,
  caller: CallerSettings,
  run: (client: MailboxClient) => Promise<void>,
): Promise<void> {
  const { mailbox, close } = await openLocalMailbox(installation, {
    ...caller,
    async locate() {
      const { project, actor } = await callerOf(command);
      return { project, place: { checkout: actor.checkout, branch: actor.branch } };
    },
  });
  try {
    await run(clientOf(mailbox));
    if (CHANGING.includes(command.name())) {
      await cleanUp(mailbox).catch(ignoreError("clean up the mailbox"));
      await indexNextBatch(mailbox).catch(ignoreError("index the mailbox"));
    }
  } finally {
    await close();
  }
}
