/** Reads from the end of Gemini CLI's transcript how its turn ended. No hook reports an API error, or Esc. */
import { timeOf } from "../../../inbox/item.ts";
import { textOf } from "../host-hooks.ts";
import { readLines } from "../transcript.ts";
import { linesWith } from "../transcript-formats.ts";

const CANCELLED = "Request cancelled.";

/** What Gemini CLI has noted since the last message of the person or the model. */
export function turnEndIn(path: string | undefined): { failure?: string; cancelledAt?: number } {
  const lines = path ? linesWith('"timestamp"', readLines(path).text) : [];
  const notes = lines.slice(lines.findLastIndex(({ type }) => type === "user" || type === "gemini") + 1);
  const cancelled = notes.findLast(({ type, content }) => type === "info" && content === CANCELLED);
  return {
    failure: textOf(notes.find(({ type }) => type === "error")?.content),
    cancelledAt: cancelled && timeOf(textOf(cancelled.timestamp)),
  };
}
