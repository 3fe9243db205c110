import type { EngineInterface, On } from "claude-code";
import { type Delivery, inheritFrom, takeNote } from "../src/inbox/agents/delivery.ts";
import { SECOND } from "../src/inbox/limits.ts";
import { forget, noticeCompaction } from "./compaction.ts";
import { refresh } from "./refresh.ts";
import { agentCaller, relocate, session } from "./session.ts";

/** The longest that a prompt waits for its note. What misses one prompt goes with the next. */
const NOTE_MS = SECOND;

async function noteFor($: EngineInterface): Promise<Delivery | undefined> {
  await Promise.all([noticeCompaction($), relocate($), session.settling]);
  return takeNote(await agentCaller($), session.deliveryState);
}

/** No fault of ours, slow or loud, may hold up a prompt. The band is where faults are shown. */
function noteInTime($: EngineInterface): Promise<Delivery | undefined> {
  if (session.fault && session.choice?.watch) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    let isLate = false;
    const timer = $.clock.after(NOTE_MS, () => {
      isLate = true;
      resolve(undefined);
    });
    noteFor($)
      .then((delivery) => (isLate ? delivery?.settle(false) : resolve(delivery)))
      .catch(() => resolve(undefined))
      .finally(() => timer.cancel());
  });
}

/** Keeps the model informed through the conversation's life: prompts, turns, `/clear`, `/resume` and compaction. */
export function followConversation(on: On): void {
  on("prompt.submit", async ($, e, next) => {
    const delivery = await noteInTime($);
    let isDelivered = false;
    try {
      const result = await next(delivery ? { ...e, context: [...(e.context ?? []), delivery.text] } : e);
      isDelivered = result.drop === undefined;
      return result;
    } finally {
      session.isStopped &&= !isDelivered;
      session.isFirstRun = false;
      $.ui.invalidate("ui.render");
      void delivery?.settle(isDelivered).catch(() => undefined);
    }
  });

  on("turn.start", (_, e, next) => {
    session.isWorking = true;
    return next(e);
  });

  on("turn.complete", (_, e, next) => {
    if (e.agentId === undefined) session.isWorking = false;
    return next(e);
  });

  on("session.measure", async ($, e, next) => {
    await noticeCompaction($);
    return next(e);
  });

  on("session.compact", async (_, e, next) => {
    const result = await next(e);
    forget();
    return result;
  });

  // Loading with no id makes a new conversation out of this one, by `/clear` or a fork. It keeps the questions.
  on("session.load", async ($, e, next) => {
    const before = await $.session.id();
    const result = await next(e);
    forget();
    if (e.id === undefined)
      await agentCaller($)
        .then((caller) => inheritFrom(caller, before))
        .catch(() => undefined);
    session.location = undefined;
    session.isStopped = false;
    void refresh($);
    return result;
  });
}
