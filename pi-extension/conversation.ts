import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { inheritFrom } from "../src/inbox/agents/delivery.ts";
import { markContextCut } from "../src/inbox/agents/lost-outcomes.ts";
import { ignoreError } from "../src/inbox/debug.ts";
import { MINUTE, SECOND } from "../src/inbox/limits.ts";
import type { Details, Messenger } from "./messenger.ts";
import { agentCaller, KEY, type Session } from "./session.ts";

/** A prompt on pi's command line is sent just after the start, and pi 0.74 loses it if a turn is running by then. */
const START_MS = SECOND;

/** A turn must not start while pi rewrites the conversation. pi 0.74 does not say when that fails, hence a limit. */
const REWRITE_MS = 5 * MINUTE;

/** pi loads this module afresh for each conversation, so the one that ends leaves its id with the process. */
const PREDECESSOR = Symbol.for("agent-inbox.predecessor");
const handover = globalThis as { [PREDECESSOR]?: { id: string; isFork: boolean } };

/** Keeps the model informed through the conversation's life: prompts, runs, `/new`, forks, `/tree` and compaction. */
export function followConversation(session: Session, messenger: Messenger): void {
  const { pi } = session;
  let run: AbortSignal | undefined;

  pi.on("session_start", async (_, ctx) => {
    messenger.pause(START_MS);
    // pi 1 gives its shell commands this variable itself. By it, `agent-inbox add` knows whom to answer.
    process.env.PI_SESSION_ID = ctx.sessionManager.getSessionId();
    const predecessor = handover[PREDECESSOR];
    handover[PREDECESSOR] = undefined;
    if (!predecessor) return;
    // A fork may begin before an answer came. After `/new` the person wants a fresh start.
    if (predecessor.isFork) markContextCut(session.deliveryState, predecessor.id);
    await agentCaller(session, ctx)
      .then((caller) => inheritFrom(caller, predecessor.id))
      .catch(ignoreError("take over the questions"));
  });

  pi.on("session_shutdown", async ({ reason }, ctx) => {
    if (reason === "new" || reason === "fork")
      handover[PREDECESSOR] = { id: ctx.sessionManager.getSessionId(), isFork: reason === "fork" };
    messenger.pause(Infinity);
    await messenger.recall();
  });

  pi.on("before_agent_start", async (event, ctx) => {
    // pi 0.74 counts as idle until the run begins.
    if (ctx.isIdle()) messenger.pause(MINUTE);
    if (event.messageType !== "custom") await messenger.recall();
    const message = await messenger.note(ctx);
    session.stopped.clear();
    return message && { message };
  });

  pi.on("agent_start", (_, ctx) => {
    run = ctx.signal;
    messenger.pause(0);
  });

  // pi 1 may go on after `agent_end`, and pi 0.74 has no `agent_settled`.
  function noticeEnd(_: unknown, ctx: ExtensionContext): void {
    sleep(0)
      .then(() => (ctx.isIdle() ? messenger.recall({ isStopped: run?.aborted }) : undefined))
      // The session has ended meanwhile, and has recalled its deliveries itself.
      .catch(ignoreError("recall deliveries"));
  }
  pi.on("agent_end", noticeEnd);
  pi.on("agent_settled", noticeEnd);

  function beforeRewrite({ signal }: { signal: AbortSignal }): void {
    messenger.pause(REWRITE_MS);
    signal.addEventListener("abort", () => messenger.pause(START_MS), { once: true });
  }
  function afterRewrite(): void {
    markContextCut(session.deliveryState);
    messenger.pause(START_MS);
  }
  pi.on("session_before_compact", beforeRewrite);
  pi.on("session_before_tree", beforeRewrite);
  pi.on("session_compact", afterRewrite);
  pi.on("session_compact_failed", afterRewrite);
  pi.on("session_tree", afterRewrite);

  pi.registerMessageRenderer<Details>(KEY, ({ content, details }, { expanded }, theme) => {
    if (!details) return undefined;
    const summary = details.summary.map((line) => `${theme.fg("warning", "⚑")} ${line}`);
    const lines = expanded ? [...summary, theme.fg("dim", String(content))] : summary;
    return new Text(messenger.isRecalled(details.id) ? "" : lines.join("\n"), 1, 0);
  });
}
