/** Takes the hidden note, which tells the model its answers and how the list has changed. */
import type { EngineInterface } from "claude-code";
import { type Delivery, settleQuietly } from "../src/inbox/agents/delivery.ts";
import { takeNoteInTime } from "../src/inbox/agents/timed-note.ts";
import { debug, ignoreError } from "../src/inbox/debug.ts";
import { detectCompaction } from "./compaction.ts";
import { agentCaller, relocate, session } from "./session.ts";

export async function noteFor($: EngineInterface): Promise<Delivery | undefined> {
  // The band already shows the outage, and each prompt would otherwise wait for the time-out.
  if (session.fault && session.backend?.watch) return void debug("note skipped", { reason: "the server is away" });
  const note = await takeNoteInTime(
    {
      caller: () => Promise.all([detectCompaction($), relocate($)]).then(() => agentCaller($)),
      readContext: async () => JSON.stringify(await $.session.messages({ as: "api" })),
      startTimer(ms, onTime) {
        const timer = $.clock.after(ms, onTime);
        return () => timer.cancel();
      },
    },
    session.deliveryState,
  );
  session.hasToldInTurn ||= note !== undefined;
  return note;
}

/** Adds the note to the model's next request, for a turn that starts without a prompt from the person. */
export async function appendNote($: EngineInterface): Promise<void> {
  const note = await noteFor($);
  if (!note) return;
  const result = await $.session
    .append({ message: { type: "user", content: [{ type: "text", text: note.text }] } })
    .catch(ignoreError("append the note"));
  void settleQuietly(note, result !== undefined && result.deny === undefined);
}
