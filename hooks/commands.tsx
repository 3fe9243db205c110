import type { CommandRunInput, CommandRunResult, EngineInterface, On } from "claude-code";
import type { CommandReply } from "../commands/reply.ts";
import { MARKDOWN } from "../commands/reply-format.ts";
import { runSlash, SLASH_COMMANDS } from "../commands/slash.ts";
import { openPane } from "../desktop-pane/open.ts";
import { InboxError, messageOf } from "../src/inbox/error.ts";
import type { Caller } from "../src/inbox/store.ts";
import { listOf, submitPrompt } from "./interaction.ts";
import { refresh } from "./refresh.ts";
import { callerAs, HOST, session } from "./session.ts";
import { installHint } from "./terminal-command.ts";

/** Registers and runs the slash commands in Claude Code. */

const OUR_COMMANDS = /^(?:inbox|done|answer|explain)$/;

/** What the host puts in a command's words for a pasted image. It gives a command no way to read the image. */
const IMAGE_PLACEHOLDER = /\[Image #\d+\]/;
const NO_IMAGES =
  "Nothing was saved, because an image cannot go with a command. Type the path of its file instead, or send the image to the agent in a prompt.";

/** A command's real arguments, by the random token that the host was given in their place. */
const argsByToken = new Map<string, string>();

/** Replies that were given mid-turn, by the id of the row that draws them. */
const placedReplies = new Map<string, string>();

export async function registerCommands($: EngineInterface): Promise<void> {
  for (const command of SLASH_COMMANDS) await $.command.register({ ...command, immediate: true });
}

/**
 * Works out who ran a command. The person types at the prompt, over Remote Control or in an app. An app uses the host's
 * SDK as `claude -p` does, but attaches a surface. Any other origin is an agent.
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

/**
 * Shows a reply to the person alone. Mid-turn it is drawn as a row, because the host would otherwise delay it and give
 * it to the model.
 */
async function show(
  $: EngineInterface,
  e: CommandRunInput,
  { text, isPrivate }: CommandReply,
): Promise<CommandRunResult> {
  if (!session.isWorking) return { text, isTextDisplayOnly: true };
  if (e.origin.kind === "composer") {
    const id = `reply-${placedReplies.size}`;
    placedReplies.set(id, text);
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
  on("command.run", { command: OUR_COMMANDS }, (_, e, next) => {
    const token = crypto.randomUUID();
    argsByToken.set(token, e.args);
    return next({ ...e, args: token });
  });

  on("command.run", { command: OUR_COMMANDS }, async ($, e) => {
    const args = argsByToken.get(e.args) ?? e.args;
    argsByToken.delete(e.args);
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
    const text = e.props.plugin === "agent-inbox" ? placedReplies.get(e.props.id) : undefined;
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
