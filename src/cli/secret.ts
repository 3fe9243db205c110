/** The `secret` command, which takes a secret from the person and writes it to the env file that an item names. */
import type { Command } from "commander";
import { parseTarget } from "../../commands/grammar.ts";
import { addressedBy } from "../../commands/other-project.ts";
import { PLAIN } from "../../commands/reply-format.ts";
import { InboxError } from "../inbox/error.ts";
import { requireOpen } from "../inbox/rules/close.ts";
import { isUndelivered } from "../inbox/rules/delivery.ts";
import { requireItem } from "../inbox/store.ts";
import { oneLine } from "../inbox/text.ts";
import { callerOf } from "./caller.ts";
import { print } from "./output.ts";

export function addSecret(program: Command): void {
  program
    .command("secret")
    .description("Put an item's secret in its env file, typed unseen or piped in. The agent hears only that it is set")
    .argument("<n>")
    .option("--overwrite", "replace a value that is already there, without asking")
    .allowExcessArguments()
    .action(async (named: string, options: { overwrite?: boolean }, command: Command) => {
      const { caller, typed, otherProject } = await addressedBy(await callerOf(command), named);
      const { n, words } = parseTarget(typed, PLAIN.ownCommand("secret 3"));
      const subject = otherProject === undefined ? n : `${otherProject}#${n}`;
      if (words || command.args.length > 1) {
        throw new InboxError(
          "invalid",
          `A value on the command line stays in your shell's history. Run ${PLAIN.ownCommand(`secret ${subject}`)} alone.`,
        );
      }
      const { inspectSecret, SECRET_LENGTH, storeSecret } = await import("../local/secret.ts");
      const { confirm, readSecret } = await import("./prompt.ts");
      const item = requireOpen(await requireItem(caller, n), caller.actor);
      const { path, variable, isSet } = await inspectSecret(caller, item);

      let { overwrite } = options;
      if (process.stdin.isTTY) {
        process.stderr.write(`${item.n} ${oneLine(item.title)}\nThis sets ${variable} in ${oneLine(path)}\n`);
        overwrite ||= isSet && (await confirm("It already has a value there. Replace it?"));
        if (isSet && !overwrite)
          return print(`Left as it is. If it is right, close the item: ${PLAIN.ownCommand(`done ${subject}`)}`);
      }
      const closed = await storeSecret(caller, item, await readSecret(variable, SECRET_LENGTH), { overwrite });
      print(
        `Set ${variable} in ${oneLine(path)}.${isUndelivered(closed) ? " The agent will hear only that it is set." : ""}`,
      );
    });
}
