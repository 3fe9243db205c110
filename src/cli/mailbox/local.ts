import type { Command } from "commander";
import { ignoreError } from "../../inbox/debug.ts";
import type { Installation } from "../../local/installation.ts";
import { clientOf, type MailboxClient } from "../../mailbox/client.ts";
import { openLocalMailbox, type Visitor } from "../../mailbox/local.ts";
import { indexSome } from "../../mailbox/search-index.ts";
import { tidy } from "../../mailbox/upkeep.ts";
import { callerOf } from "../caller.ts";

/** After these the command does a little housekeeping, in case no MCP server is running to do it. */
const CHANGING = ["send", "broadcast", "delegate", "retry", "purge", "import", "call"];

/** Runs one command in this machine's mailbox. */
export async function runLocally(
  installation: Installation,
  command: Command,
  visitor: Visitor,
  run: (client: MailboxClient) => Promise<void>,
): Promise<void> {
  const { mailbox, close } = await openLocalMailbox(installation, {
    ...visitor,
    async locate() {
      const { project, actor } = await callerOf(command);
      return { project, place: { checkout: actor.checkout, branch: actor.branch } };
    },
  });
  try {
    await run(clientOf(mailbox));
    if (CHANGING.includes(command.name())) {
      await tidy(mailbox).catch(ignoreError("tidy the mailbox"));
      await indexSome(mailbox).catch(ignoreError("index the mailbox"));
    }
  } finally {
    await close();
  }
}
