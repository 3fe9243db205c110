/** The error for a failed request to a source, with its kind and the advice that goes with it. */
import { InboxError } from "../inbox/error.ts";
import { excerpt } from "../inbox/text.ts";
import { durationOf } from "../inbox/view/durations.ts";
import { SOURCE_LABELS, type SourceName } from "./model.ts";

/** Why a request to a source failed, in terms that are the same for every source. */
export interface Problem {
  /** `denied` is about the token. `refused` and `missing` are about this request, which would fail again. */
  kind: "unreachable" | "failing" | "limited" | "denied" | "refused" | "missing";
  detail: string;
  /** What the person should do, when the source's reply shows more than its kind does. */
  advice?: string;
  /** How long the source asks us to wait. */
  waitMs?: number;
  /** The wait applies to this API method alone. */
  isMethodLimit?: boolean;
}

const MESSAGES: Record<Problem["kind"], (label: string, detail: string, name: string) => [string, string]> = {
  unreachable: (label, detail) => [`Cannot reach ${label} (${detail}).`, "Sync again when it is back."],
  failing: (label, detail) => [`${label} is failing (${detail}).`, "Sync again later."],
  limited: (label) => [`${label} asks for fewer requests.`, ""],
  denied: (label, detail, name) => [
    `${label} does not accept the token (${detail}).`,
    `Give it a new one: agent-inbox source add ${name}`,
  ],
  refused: (label, detail) => [`${label} refused (${detail}).`, "Check the request, and what the token may do."],
  missing: (label, detail) => [`${label} has no such thing (${detail}).`, "Check the name, or the base URL."],
};

/** The advice after a rate limit. It is worded when it is shown, so that the time in it counts down. */
export const waitAdviceOf = (waitMs: number): string =>
  waitMs > 0 ? `Sync again in ${durationOf(waitMs)}.` : "The wait is over: sync again.";

/** A failed request to a source. Its message is `summary`, then the way out. */
export class SourceError extends InboxError {
  readonly problem: Problem;
  readonly summary: string;

  constructor(name: SourceName, problem: Problem) {
    const { kind, detail, waitMs = 0 } = problem;
    const [summary, advice] = MESSAGES[kind](SOURCE_LABELS[name], excerpt(detail, 160), name);
    const wayOut = kind === "limited" ? waitAdviceOf(waitMs) : (problem.advice ?? advice);
    super(kind === "denied" ? "forbidden" : "unavailable", `${summary} ${wayOut}`);
    this.problem = problem;
    this.summary = summary;
  }
}

export const isSourceError = (error: unknown, ...kinds: Problem["kind"][]): error is SourceError =>
  error instanceof SourceError && kinds.includes(error.problem.kind);

/** Whether the source failed on this one request and asked for no wait, so that other requests may still succeed. */
export const isIsolatedFailure = (error: unknown): error is SourceError =>
  isSourceError(error, "failing") && error.problem.waitMs === undefined;
