import type { Command } from "commander";
import type { Installation } from "../../local/installation.ts";
import { isConnected } from "../../local/store.ts";
import { boundName } from "../../mailbox/arguments.ts";
import type { MailboxClient } from "../../mailbox/client.ts";
import { wordedFor } from "../../mailbox/hints.ts";
import { USER } from "../../mailbox/names.ts";
import { callerOf, commandLineActor } from "../caller.ts";
import { print, printJson } from "../output.ts";
import { type MailboxVerb, type MailboxVerbName, VERBS } from "./verbs.ts";

/**
 * Runs a `mailbox` subcommand, locally or on the connected server, and prints its result. The person acts as `user`. An
 * agent or a script is bound to `AGENT_INBOX_AGENT`, if that is set.
 */
export async function runVerb(installation: Installation, name: MailboxVerbName, command: Command): Promise<void> {
  const { role } = commandLineActor();
  const isPerson = role === "person";
  const boundTo = isPerson ? undefined : boundName(process.env.AGENT_INBOX_AGENT);
  const options = command.opts();
  const verb: MailboxVerb = VERBS[name];

  async function run(client: MailboxClient, ownName: string | undefined): Promise<void> {
    const { value, text } = await verb({
      installation,
      client,
      words: command.args,
      options,
      from: options.from ?? ownName,
    }).catch((error) => {
      throw wordedFor(name === "call" ? "tool" : "command", error);
    });
    options.json || text === undefined ? printJson(value) : print(text);
  }

  if (isConnected()) {
    const remote = (await import("../../mailbox/remote.ts")).openRemoteMailbox();
    const client = remote.client(isPerson, async () => (await callerOf(command)).project);
    return run(client, isPerson ? USER : await remote.ownName());
  }

  const { runLocally } = await import("./local.ts");
  const ownName = boundTo ?? { person: USER, script: "script", agent: undefined }[role];
  await runLocally(installation, command, { isPerson, boundTo }, (client) => run(client, ownName));
}
