import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { PLAIN_SLASH, type ReplyFormat } from "../commands/reply-format.ts";
import { runSlash, SLASH_COMMANDS, secretNamedIn } from "../commands/slash.ts";
import { messageOf } from "../src/inbox/error.ts";
import { requireOpen } from "../src/inbox/rules/close.ts";
import { type Caller, requireItem } from "../src/inbox/store.ts";
import { completionsFor } from "./completion.ts";
import { explain } from "./explain.ts";
import { listOf } from "./list.ts";
import { openPicker } from "./picker.ts";
import { callerAs, type Session } from "./session.ts";

/** Registers and runs the slash commands in pi. */

/** The item's number, if the command opens a field in the picker: `/inbox secret 3`, or `/answer 3` with no words. */
function fieldAskedFor(command: string, typed: string): number | undefined {
  const [, target] =
    /^\s*(?:inbox\s+secret\b|(?:inbox\s+)?answer(?=\s+#?\d+\s*$))(.*)/is.exec(`${command} ${typed}`) ?? [];
  return target === undefined ? undefined : secretNamedIn(target);
}

/** The reply format in pi's terminal interface, which points to its masked field for secrets. */
const WITH_MASKED_FIELD: ReplyFormat = {
  ...PLAIN_SLASH,
  secretHint: (n) => `To type a secret unseen here in pi: /inbox secret ${n}`,
};

async function run(session: Session, ctx: ExtensionContext, caller: Caller, command: string, typed: string) {
  if (caller.actor.role === "person") {
    if (command === "inbox" && typed.trim() === "") return openPicker(session, ctx);
    const n = fieldAskedFor(command, typed);
    if (n !== undefined)
      return openPicker(session, ctx, { item: requireOpen(await requireItem(caller, n)), isAnswering: true });
  }
  const {
    text,
    prompt,
    action,
    items = [],
  } = await runSlash(caller, command, typed, session.tui ? WITH_MASKED_FIELD : PLAIN_SLASH);
  const [item] = items;
  if (caller.actor.role === "person") listOf(session, ctx).record(items, action);
  if (prompt && item) explain(session, item);
  else show(session, ctx, text, "info");
}

/** Shows a reply as a notification, which pi keeps in neither the session's file nor the model's context. */
function show({ tui }: Session, { ui, hasUI }: ExtensionContext, text: string, type: "info" | "error"): void {
  if (!hasUI) console.error(text);
  else if (!tui) ui.notify(text, type);
  else ui.notify(type === "info" ? ui.theme.fg("text", text) : text, type);
}

export function serveCommands(session: Session): void {
  const { pi } = session;

  // Other extensions, RPC clients and pi's command line can all run a command. The person's own comes from a key
  // press, and pi hands it over before the event loop turns.
  let isTyped = false;
  pi.on("session_start", (_, ctx) => {
    ctx.ui.onTerminalInput(() => {
      isTyped = true;
      setImmediate(() => {
        isTyped = false;
      });
      return undefined;
    });
  });

  for (const { name, description } of SLASH_COMMANDS) {
    pi.registerCommand(name, {
      description,
      getArgumentCompletions: (typed) => completionsFor(session.inbox?.items ?? [], name, typed),
      async handler(typed, ctx) {
        const role = isTyped ? "person" : "script";
        try {
          await run(session, ctx, await callerAs(session, ctx, role), name, typed);
        } catch (error) {
          show(session, ctx, messageOf(error), "error");
        }
      },
    });
  }
}
