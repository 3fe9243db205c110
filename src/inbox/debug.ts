/**
 * The debug log, which `AGENT_INBOX_DEBUG=FILE` turns on: one line of JSON for each step of a delivery, and for each
 * error that the program carries on after. People attach it to bug reports, so it never holds an item's text or a secret.
 */

/** Item numbers, ids, counts and fixed words. Never text that a person or an agent wrote. */
export type DebugFacts = Record<string, string | number | boolean | readonly number[] | undefined>;

let log: { writer: string; append(line: string): void } | undefined;

/** Turns the log on for this process. `writer` tells its lines from those of the other processes that share the file. */
export function startDebugLog(writer: string, append: (line: string) => void): void {
  log = { writer, append };
}

/** Records one step, such as `debug("outcome claimed", { items: [3] })`. It does nothing while the log is off. */
export function debug(event: string, facts: DebugFacts = {}): void {
  log?.append(`${JSON.stringify({ at: new Date().toISOString(), writer: log.writer, event, ...facts })}\n`);
}

/**
 * Records an error that the caller will not report. `task` says what failed, such as "read the list".
 * The error's message is left out, because refusals and parsers quote their input.
 */
export function debugError(task: string, error: unknown): undefined {
  if (!log) return;
  const stack = error instanceof Error ? (error.stack?.replace(error.message, "") ?? "") : "";
  debug("error", { task, error: kindOf(error), where: /^\s+at (.+)/m.exec(stack)?.[1] });
}

/** A handler that records a rejection and resolves with nothing, as in `work.catch(ignoreError("read the list"))`. */
export const ignoreError =
  (task: string) =>
  (error: unknown): undefined =>
    debugError(task, error);

/** The class and code of an error, and of up to `depth` of its causes. */
function kindOf(error: unknown, depth = 3): string {
  if (!(error instanceof Error)) return typeof error;
  // Claude Code's file errors have no code, but their messages end with one.
  const code = "code" in error ? error.code : / failed: (E[A-Z]+)$/.exec(error.message)?.[1];
  const cause = error.cause !== undefined && depth > 0 ? `, from ${kindOf(error.cause, depth - 1)}` : "";
  return `${error.name}${code === undefined ? "" : ` ${code}`}${cause}`;
}
