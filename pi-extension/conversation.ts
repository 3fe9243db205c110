/** Keeps pi's model informed through the conversation's life: prompts, runs, `/new`, forks, `/tree` and compaction. */
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { inheritFrom } from "../src/inbox/agents/delivery.ts";
import { markContextCut } from "../src/inbox/agents/lost-outcomes.ts";
import { ignoreError } from "../src/inbox/debug.ts";
import { MINUTE, SECOND } from "../src/inbox/limits.ts";
import type { DeliveryQueue, MessageDetails } from "./delivery-queue.ts";
import { agentCaller, KEY, type Session } from "./session.ts";

/** How long wakes pause after a start. pi 0.74 loses a prompt from its command line if a turn is already running. */
const START_MS = SECOND;

/** The longest that wakes pause while pi rewrites the conversation. pi 0.74 does not report a rewrite that fails. */
const REWRITE_MS = 5 * MINUTE;

/** pi reloads this module for each conversation, so one that ends leaves its id in a global for the next. */
const PREDECESSOR = Symbol.for("agent-inbox.predecessor");
const globals = globalThis as { [PREDECESSOR]?: { id: string; isFork: boolean } };

export function followConversation(session: Session, deliveries: DeliveryQueue): void {
  const { pi } = session;
  let run: AbortSignal | undefined;

  pi.on("session_start", async (_, ctx) => {
    deliveries.pause(START_MS);
    // `agent-inbox add` reads this variable to find its asker. pi 1 sets it for shell commands itself.
    process.env.PI_SESSION_ID = ctx.sessionManager.getSessionId();
    const predecessor = globals[PREDECESSOR];
    globals[PREDECESSOR] = undefined;
    if (!predecessor) return;
    // A fork may begin before an answer came. After `/new` the person wants a fresh start.
    if (predecessor.isFork) markContextCut(session.deliveryState, predecessor.id);
    await agentCaller(session, ctx)
      .then((caller) => inheritFrom(caller, predecessor.id))
      .catch(ignoreError("take over the questions"));
  });

  pi.on("session_shutdown", async ({ reason }, ctx) => {
    if (reason === "new" || reason === "fork")
      globals[PREDECESSOR] = { id: ctx.sessionManager.getSessionId(), isFork: reason === "fork" };
    deliveries.pause(Infinity);
    await deliveries.recall();
  });

  pi.on("before_agent_start", async (event, ctx) => {
    // pi 0.74 counts as idle until the run begins.
    if (ctx.isIdle()) deliveries.pause(MINUTE);
    if (event.messageType !== "custom") await deliveries.recall();
    const message = await deliveries.note(ctx);
    session.stopped.clear();
    return message && { message };
  });

  pi.on("agent_start", (_, ctx) => {
    run = ctx.signal;
    deliveries.pause(0);
  });

  // pi 1 may go on after `agent_end`, and pi 0.74 has no `agent_settled`.
  function onRunEnd(_: unknown, ctx: ExtensionContext): void {
    sleep(0)
      .then(() => (ctx.isIdle() ? deliveries.recall({ isStopped: run?.aborted }) : undefined))
      // The session has ended meanwhile, and has recalled its deliveries itself.
      .catch(ignoreError("recall deliveries"));
  }
  pi.on("agent_end", onRunEnd);
  pi.on("agent_settled", onRunEnd);

  function beforeRewrite({ signal }: { signal: AbortSignal }): void {
    deliveries.pause(REWRITE_MS);
    signal.addEventListener("abort", () => deliveries.pause(START_MS), { once: true });
  }
  function afterRewrite(): void {
    markContextCut(session.deliveryState);
    deliveries.pause(START_MS);
  }
  pi.on("session_before_compact", beforeRewrite);
  pi.on("session_before_tree", beforeRewrite);
  pi.on("session_compact", afterRewrite);
  pi.on("session_compact_failed", afterRewrite);
  pi.on("session_tree", afterRewrite);

  pi.registerMessageRenderer<MessageDetails>(KEY, ({ content, details }, { expanded }, theme) => {
    if (!details) return undefined;
    const summary = details.summary.map((line) => `${theme.fg("warning", "⚑")} ${line}`);
    const lines = expanded ? [...summary, theme.fg("dim", String(content))] : summary;
    return new Text(deliveries.isRecalled(details.id) ? "" : lines.join("\n"), 1, 0);
  });
}
