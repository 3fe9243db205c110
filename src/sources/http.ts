import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { InboxError, messageOf } from "../inbox/error.ts";
import { DAY, MINUTE, SECOND } from "../inbox/limits.ts";
import { excerpt } from "../inbox/text.ts";
import { durationOf } from "../inbox/view/durations.ts";
import { SOURCE_LABELS, type SourceName } from "./model.ts";
import type { Source } from "./source.ts";

const TIMEOUT_MS = 20 * SECOND;
const FIRST_PAUSE_MS = 200;
/** A longer wait is left to a later sync. */
const LONGEST_WAIT_MS = 5 * SECOND;
const REDIRECTS = 3;
/** Anything shorter is a placeholder for a proxy, and would turn up in honest text. */
const SHORTEST_SECRET = 8;

export interface Problem {
  /** `refused` and `missing` are about this one request, and trying it again is of no use. */
  kind: "unreachable" | "failing" | "limited" | "denied" | "refused" | "missing";
  detail: string;
  waitMs?: number;
}

const WORDS: Record<Problem["kind"], (label: string, name: string, problem: Problem) => string> = {
  unreachable: (label, _, { detail }) => `Cannot reach ${label} (${detail}). Sync again when it is back.`,
  failing: (label, _, { detail }) => `${label} is failing (${detail}). Sync again later.`,
  limited: (label, _, { waitMs = 0 }) => `${label} asks for fewer requests. Sync again in ${durationOf(waitMs)}.`,
  denied: (label, name, { detail }) =>
    `${label} does not accept the token (${detail}). Give it a new one: agent-inbox source add ${name}`,
  refused: (label, _, { detail }) => `${label} refused (${detail}). Check the request, and what the token may do.`,
  missing: (label, _, { detail }) => `${label} has no such thing (${detail}). Check the name, or the base URL.`,
};

export class SourceError extends InboxError {
  readonly problem: Problem;

  constructor(name: SourceName, problem: Problem) {
    const words = WORDS[problem.kind](SOURCE_LABELS[name], name, { ...problem, detail: excerpt(problem.detail, 160) });
    super(problem.kind === "denied" ? "forbidden" : "unavailable", words);
    this.problem = problem;
  }
}

export const isSourceError = (error: unknown, ...kinds: Problem["kind"][]): error is SourceError =>
  error instanceof SourceError && kinds.includes(error.problem.kind);

export interface Request {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  query?: object;
  json?: object;
  headers?: Record<string, string | undefined>;
}

export interface Reply {
  status: number;
  headers: Headers;
  /** Undefined unless it is JSON. */
  body: unknown;
}

export interface SuccessfulReply extends Reply {
  /** The time on the source's clock. */
  at: number;
  read<Schema extends z.ZodType>(schema: Schema): z.output<Schema>;
}

/** `path` is always below the base URL: no address from a reply is ever called, so the token goes nowhere else. */
export type Call = (path: string, request?: Request) => Promise<SuccessfulReply>;

/** A time in a reply, as milliseconds. */
export const Time = z.string().transform(Date.parse).pipe(z.number());

export interface Line {
  baseUrl: string;
  token: string;
  tries: number;
  signal?: AbortSignal;
}

const given = (values: object = {}): [string, string][] =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const clockOf = (headers: Headers): number => Date.parse(headers.get("date") ?? "") || Date.now();

/** How long it is, by the source's clock, until `time`. */
export const waitUntil = (time: number, { headers }: Reply): number => time - clockOf(headers);

function retryAfterIn(reply: Reply): number | undefined {
  const value = reply.headers.get("retry-after");
  if (!value) return undefined;
  return /^\d+(?:\.\d+)?$/.test(value)
    ? Math.ceil(Number(value) * SECOND)
    : waitUntil(Date.parse(value), reply) || undefined;
}

const ErrorBody = z.object({ message: z.string() });

const KINDS: Record<number, Problem["kind"]> = {
  401: "denied",
  404: "missing",
  408: "failing",
  410: "missing",
  429: "limited",
};

export const problemKindOf = (status: number): Problem["kind"] =>
  KINDS[status] ?? (status >= 400 && status < 500 ? "refused" : "failing");

function problemInStatus({ status, body }: Reply): Problem | undefined {
  if (status < 300 || status === 304) return undefined;
  return { kind: problemKindOf(status), detail: `${status} ${ErrorBody.safeParse(body).data?.message ?? ""}` };
}

/** Requests to one source, tried again while there is hope and the wait is short. */
export function connect(name: SourceName, source: Source, { baseUrl, token, tries, signal }: Line): Call {
  async function send(url: URL, request: Request, redirects = REDIRECTS): Promise<Reply> {
    const { json, method = json ? "POST" : "GET" } = request;
    const response = await fetch(url, {
      method,
      headers: given({
        "user-agent": "agent-inbox",
        "content-type": json && "application/json; charset=utf-8",
        ...source.headers(token),
        ...request.headers,
      }),
      body: json && JSON.stringify(json),
      redirect: "manual",
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
    });
    // A reply may repeat the token, in an error or in someone's message.
    const whole = await response.text();
    const text = token.length < SHORTEST_SECRET ? whole : whole.replaceAll(token, "[token]");
    const { status, headers } = response;
    const moved = status >= 300 && status < 400 && headers.get("location");
    const target = moved && new URL(moved, url);
    if (target && target.origin === url.origin && redirects > 0) return send(target, request, redirects - 1);
    return { status, headers, body: parsed(text) };
  }

  function successOf(reply: Reply): SuccessfulReply {
    function read<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
      const { success, data, error } = schema.safeParse(reply.body);
      if (success) return data;
      const detail = `its reply is not what its API describes, at ${error.issues[0]?.path.join(".") || "the top"}`;
      throw new SourceError(name, { kind: "failing", detail });
    }
    return { ...reply, at: clockOf(reply.headers), read };
  }

  async function attempt(url: URL, request: Request): Promise<SuccessfulReply | Problem> {
    let reply: Reply;
    try {
      reply = await send(url, request);
    } catch (error) {
      signal?.throwIfAborted();
      return { kind: "unreachable", detail: messageOf((error as Error).cause ?? error) || "no connection" };
    }
    const problem = source.problemIn(reply) ?? problemInStatus(reply);
    if (!problem) return successOf(reply);
    const asked = retryAfterIn(reply) ?? problem.waitMs ?? (problem.kind === "limited" ? MINUTE : undefined);
    return { ...problem, waitMs: asked && Math.min(Math.max(asked, SECOND), DAY) };
  }

  return async (path, request = {}) => {
    const url = new URL(`${baseUrl}/${path}`);
    url.search = new URLSearchParams(given(request.query)).toString();
    for (let tried = 1; ; tried++) {
      const outcome = await attempt(url, request);
      if ("read" in outcome) return outcome;
      const waitMs = outcome.waitMs ?? FIRST_PAUSE_MS * 2 ** tried * Math.random();
      const mayPass = ["unreachable", "failing", "limited"].includes(outcome.kind);
      if (!mayPass || tried >= tries || waitMs > LONGEST_WAIT_MS) throw new SourceError(name, outcome);
      await sleep(waitMs, undefined, { signal });
    }
  };
}
