import type { CommandRunInput, CommandRunResult, EngineInterface, On } from "claude-code";
import { MARKDOWN } from "../commands/reply-format.ts";
import { runSlash, SLASH_COMMANDS } from "../commands/slash.ts";
import type { CommandReply } from "../commands/verbs.ts";
import { openPane } from "../desktop-pane/open.ts";
import { InboxError, messageOf } from "../src/inbox/error.ts";
import type { Caller } from "../src/inbox/store.ts";
import { listOf, submitPrompt } from "./interaction.ts";
import { refresh } from "./refresh.ts";
import { callerAs, HOST, session } from "./session.ts";
import { installHint } from "./terminal-command.ts";

const OURS = /^(?:inbox|done|answer|explain)$/;

/** What the host puts in a command's words for a pasted image. It gives a command no way to read the image. */
const IMAGE_PLACEHOLDER = /\[Image #\d+\]/;
const NO_IMAGES =
  "Nothing was saved, because an image cannot go with a command. Type the path of its file instead, or send the image to the agent in a prompt.";

/** What was really typed, by the stand-in that the host was shown. */
const typed = new Map<string, string>();

/** Replies that were given mid-turn, by the id of the row that draws them. */
const placed = new Map<string, string>();

export async function registerCommands($: EngineInterface): Promise<void> {
  for (const command of SLASH_COMMANDS) await $.command.register({ ...command, immediate: true });
}

/**
 * The person types at the prompt, over Remote Control, or in an app. Apps drive the host through its SDK, as
 * `claude -p` does, but attach a surface. Whatever else can run a command is some agent's doing.
 */
async function callerOf($: EngineInterface, { kind }: CommandRunInput["origin"]): Promise<Caller> {
  if (kind === "composer" || kind === "bridge") return callerAs($, "person");
  if (kind === "sdk") return callerAs($, (await $.session.surfaces()).length > 0 ? "person" : "script");
  const caller = await callerAs($, "script");
  return { ...caller, actor: { ...caller.actor, role: "agent", host: HOST } };
}

async function run($: EngineInterface, e: CommandRunInput, args: string): Promise<CommandReply | undefined> {
  const caller = await callerOf($, e.origin);
  const wantsPane = e.command === "inbox" && args.trim() === "" && e.origin.kind !== "bridge";
  if (wantsPane && caller.actor.role === "person" && (await openPane($, { by: "command" }))) return undefined;
  if (IMAGE_PLACEHOLDER.test(args)) throw new InboxError("invalid", NO_IMAGES);
  const reply = await runSlash(caller, e.command, args, { ...MARKDOWN, installation: installHint($) });
  if (caller.actor.role === "person") listOf($).record(reply.items ?? [], reply.action);
  if (reply.prompt) submitPrompt($, reply.prompt);
  return reply;
}

/** Mid-turn the host would hold a reply back from the person and hand it to the model, so it is drawn as a row. */
async function show(
  $: EngineInterface,
  e: CommandRunInput,
  { text, isPrivate }: CommandReply,
): Promise<CommandRunResult> {
  if (!session.isWorking) return { text, isTextDisplayOnly: true };
  if (e.origin.kind === "composer") {
    const id = `reply-${placed.size}`;
    placed.set(id, text);
    if ((await $.ui.place({ id })).isPlaced) return {};
  }
  return {
    text: isPrivate ? "Other projects are shown between turns, where the model cannot read them." : text,
    isTextDisplayOnly: true,
  };
}

export function serveCommands(on: On): void {
  // The host repeats a command's arguments to the model, unless a hook has changed them. They may hold a pasted
  // secret that is about to be refused, or an answer that the model must hear only once. So this hook changes them.
  on("command.run", { command: OURS }, (_, e, next) => {
    const standIn = crypto.randomUUID();
    typed.set(standIn, e.args);
    return next({ ...e, args: standIn });
  });

  on("command.run", { command: OURS }, async ($, e) => {
    const args = typed.get(e.args) ?? e.args;
    typed.delete(e.args);
    session.isStopped = false;
    session.isFirstRun = false;
    try {
      const reply = await run($, e, args);
      return reply ? await show($, e, reply) : {};
    } catch (error) {
      // Our own commands are named in backticks; the rest of a refusal may quote anyone.
      const text = messageOf(error).replace(/(`[^`]*`)|[^`]+|`/g, (part, code) => code ?? MARKDOWN.text(part));
      return { ...(await show($, e, { text })), exitCode: 1 };
    } finally {
      // The host refuses a prompt from inside a command, and refreshing may submit one.
      $.clock.after(0, () => void refresh($));
    }
  });

  on("ui.render", { component: "Placed" }, ($, e, next) => {
    const text = e.props.plugin === "agent-inbox" ? placed.get(e.props.id) : undefined;
    const { Box, Markdown } = $.ui.resolve(e);
    return text === undefined ? (
      next(e)
    ) : (
      <Box paddingLeft={2} marginTop={1}>
        <Markdown text={text} />
      </Box>
    );
  });
}
