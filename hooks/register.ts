/** The entry point of the Claude Code mod. It registers the tools, commands, surfaces and event handlers. */
import type { EngineInterface, Register } from "claude-code";
import { drawPane } from "../desktop-pane/pane.tsx";
import { ignoreError } from "../src/inbox/debug.ts";
import { drawBand } from "./band.tsx";
import { registerCommands, serveCommands } from "./commands.tsx";
import { followConversation } from "./conversation.ts";
import { openDebugLog } from "./debug-log.ts";
import { serveDelayedReads } from "./hold.ts";
import { followPreviews } from "./previews.ts";
import { refresh } from "./refresh.ts";
import { session } from "./session.ts";
import { runDetachedCalls } from "./submit.ts";
import { registerTools, serveTools } from "./tools.ts";
import { drawTranscript } from "./transcript.tsx";
import { adapter, followSubagents, followWaits, startAdapter } from "./waits/register.ts";

async function greetOnce($: EngineInterface): Promise<void> {
  if (await $.store.get("hasGreeted")) return;
  await $.store.set("hasGreeted", true);
  session.isFirstRun = true;
  $.ui.invalidate("ui.render");
}

export const register: Register = (on, options) => {
  session.options = options;
  on("session.start", async ($, e, next) => {
    session.isInteractive = e.isInteractive;
    void runDetachedCalls();
    await Promise.all([openDebugLog($), registerTools($), registerCommands($)]);
    await startAdapter($).catch(ignoreError("start the conversation's record"));
    if (adapter) followSubagents(on);
    void refresh($);
    void followPreviews($).catch(ignoreError("follow mailbox previews"));
    if (e.isInteractive) void greetOnce($).catch(ignoreError("greet a new user"));
    return next(e);
  });

  serveTools(on);
  serveCommands(on);
  followConversation(on);
  followWaits(on);
  serveDelayedReads(on);
  drawBand(on);
  drawPane(on);
  drawTranscript(on);
};
