/** Runs the hook for a host's event. It never fails, because a host may block the prompt when a hook does. */
import { debug, debugError } from "../../inbox/debug.ts";
import { messageOf } from "../../inbox/error.ts";
import { oneLine } from "../../inbox/text.ts";
import { parseEvent, readInput } from "./hook-event.ts";
import { reply } from "./hook-reply.ts";
import { onPrompt, onPromptOverflow, onStart } from "./note-hook.ts";
import { hostNamed } from "./table.ts";

export interface HookOptions {
  wake?: boolean;
  overflow?: boolean;
}

export async function runHook(hostName: string, { wake, overflow }: HookOptions): Promise<void> {
  try {
    const event = parseEvent(hostNamed(hostName), await readInput());
    if (!event) return;
    const { conversation, kind, source } = event;
    debug("hook started", { host: event.host.name, conversation, kind, source, wake, overflow });
    if (wake) await (await import("./wake-hook.ts")).waitAndWake(event);
    else if (event.kind === "prompt") await (overflow ? onPromptOverflow(event) : onPrompt(event));
    else if (event.kind === "start") await onStart(event);
  } catch (error) {
    debugError("run a hook", error);
    reply({ systemMessage: `agent-inbox: ${oneLine(messageOf(error))}` });
  }
}
