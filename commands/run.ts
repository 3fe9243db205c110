/** Runs a verb for the shell or a slash command, in the project that its item names. */
import type { CommandCaller } from "./caller.ts";
import { addressedBy } from "./other-project.ts";
import { startsWithPromptId } from "./prompt-verbs.ts";
import type { CommandReply } from "./reply.ts";
import type { ReplyFormat } from "./reply-format.ts";
import { type InboxVerb, type InboxVerbName, VERBS } from "./verbs.ts";

export async function runVerb(
  from: CommandCaller,
  verb: InboxVerbName,
  text: string,
  format: ReplyFormat,
): Promise<CommandReply> {
  const { takes, run }: InboxVerb = VERBS[verb];
  if (!takes.startsWith("<n") || startsWithPromptId(text)) return run(from, text, format);
  const { caller, typed, otherProject } = await addressedBy(from, text, takes.startsWith("<numbers>"));
  if (otherProject === undefined) return run(caller, typed, format);

  // A suggested command must name the project too, or it would act on this project's item with that number.
  const ownCommand = (command: string): string =>
    format.ownCommand(command.replace(/(?<=^\w+ )(?=\d)/, () => `${otherProject}#`));
  const reply = await run(caller, typed, { ...format, ownCommand, secretHint: undefined });
  const heading = `In ${format.text(otherProject)}`;
  return {
    ...reply,
    otherProject,
    text: `${heading}:${reply.text.includes("\n") ? "\n" : " "}${reply.text}`,
    isPrivate: true,
    publicText: reply.action && `${heading}: saved.`,
  };
}
