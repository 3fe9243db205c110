/** Follows a conversation's transcript from one hook to the next, to notice when the model has lost messages. */
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { markContextCut, type ReadContext } from "../../inbox/agents/lost-outcomes.ts";
import { debug, debugError } from "../../inbox/debug.ts";
import { hasCode } from "../../local/disk.ts";
import type { ToldRecord } from "./conversation-files.ts";
import type { McpHost } from "./table.ts";

/** Enough of a transcript's end to hold its last few messages. */
const TAIL_BYTES = 512 * 1024;

/**
 * Reads the complete lines from byte `offset` on, or the last lines if there is none. `end` is the offset after them.
 */
export function readLines(path: string, offset?: number): { text: string; end: number } {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    const { size } = fstatSync(file);
    const start = offset !== undefined && offset <= size ? offset : Math.max(0, size - TAIL_BYTES);
    const bytes = Buffer.allocUnsafe(size - start);
    const length = bytes.subarray(0, readSync(file, bytes, { position: start })).lastIndexOf("\n") + 1;
    return { text: bytes.toString("utf8", 0, length), end: start + length };
  } catch (error) {
    // A host writes no transcript before the first prompt.
    if (!hasCode(error, "ENOENT")) debugError("read a transcript", error);
    return { text: "", end: offset ?? 0 };
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/**
 * Reads what the host has added to the transcript since `record` was saved, and updates `record`. If messages were taken
 * away, its next note will hold the whole list. Returns the function that reads what the model still has.
 */
export function followTranscript(host: McpHost, record: ToldRecord, path = record.transcript?.path): ReadContext {
  const format = host.transcript;
  const earlier = record.transcript;
  if (!format || path === undefined) return async () => undefined;

  const position = earlier?.path === path ? earlier : undefined;
  const { text, end } = format.scan ? readLines(path, position?.offset) : { text: "", end: 0 };
  const { wasCut, lastId } = format.scan?.(text, position?.lastId) ?? {};
  record.transcript = { path, offset: end, lastId };
  if (position ? wasCut : earlier) {
    debug("context cut", { host: host.name });
    markContextCut(record);
  }
  return async () => format.context(readFileSync(path, "utf8"), earlier?.path === path ? undefined : earlier?.path);
}
