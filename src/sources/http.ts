import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { messageOf } from "../inbox/error.ts";
import { DAY, MINUTE, SECOND } from "../inbox/limits.ts";
import type { SourceName } from "./model.ts";
import type { Source } from "./source.ts";
import { type Problem, SourceError } from "./source-error.ts";

/** The HTTP client for a source's API: retries, rate limits, redirects, and keeping the token out of replies. */

const TIMEOUT_MS = 20 * SECOND;
const FIRST_PAUSE_MS = 200;
/** A longer wait is left to a later sync. */
const LONGEST_WAIT_MS = 5 * SECOND;
const MAX_REDIRECTS = 3;
/** The shortest token that is removed from replies. A shorter one is a placeholder for a proxy, and may be a real word. */
const SHORTEST_SECRET = 8;

export interface SourceRequest {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  query?: object;
  json?: object;
  headers?: Record<string, string | undefined>;
}

export interface ApiReply {
  status: number;
  headers: Headers;
  /** Undefined unless it is JSON. */
  body: unknown;
}

export interface SuccessfulReply extends ApiReply {
  /** The time on the source's clock. */
  at: number;
  read<Schema extends z.ZodType>(schema: Schema): z.output<Schema>;
}

/** `path` is always below the base URL: no address from a reply is ever called, so the token goes nowhere else. */
export type ApiCall = (path: string, request?: SourceRequest) => Promise<SuccessfulReply>;

/** A time in a reply, as milliseconds. */
export const Time = z.string().transform(Date.parse).pipe(z.number());

export interface ClientOptions {
  baseUrl: string;
  token: string;
  tries: number;
  signal?: AbortSignal;
  /** For each path that has hit its own rate limit, the time at which that ends. The client adds to it. */
  methodLimits?: Record<string, number>;
}

const definedEntries = (values: object = {}): [string, string][] =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The caller reports a reply that it cannot read, and some replies have no body.
    return undefined;
  }
}

const clockOf = (headers: Headers): number => Date.parse(headers.get("date") ?? "") || Date.now();

/** How long it is, by the source's clock, until `time`. */
export const waitUntil = (time: number, { headers }: ApiReply): number => time - clockOf(headers);

function retryAfterIn(reply: ApiReply): number | undefined {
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

function problemInStatus({ status, body }: ApiReply): Problem | undefined {
  if (status < 300 || status === 304) return undefined;
  return { kind: problemKindOf(status), detail: `${status} ${ErrorBody.safeParse(body).data?.message ?? ""}` };
}

/** Returns the function that calls one source's API. It retries temporary failures, as long as the wait is short. */
export function connect(name: SourceName, source: Source, options: ClientOptions): ApiCall {
  const { baseUrl, token, tries, signal, methodLimits = {} } = options;

  async function send(url: URL, request: SourceRequest, redirects = MAX_REDIRECTS): Promise<ApiReply> {
    const { json, method = json ? "POST" : "GET" } = request;
    const response = await fetch(url, {
      method,
      headers: definedEntries({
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
    return { status, headers, body: parseJson(text) };
  }

  function successOf(reply: ApiReply): SuccessfulReply {
    function read<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
      const { success, data, error } = schema.safeParse(reply.body);
      if (success) return data;
      const detail = `its reply is not what its API describes, at ${error.issues[0]?.path.join(".") || "the top"}`;
      throw new SourceError(name, { kind: "failing", detail });
    }
    return { ...reply, at: clockOf(reply.headers), read };
  }

  async function attempt(url: URL, request: SourceRequest): Promise<SuccessfulReply | Problem> {
    let reply: ApiReply;
    try {
      reply = await send(url, request);
    } catch (error) {
      signal?.throwIfAborted();
      return { kind: "unreachable", detail: messageOf((error as Error).cause ?? error) || "no connection" };
    }
    const problem = source.problemIn(reply) ?? problemInStatus(reply);
    if (!problem) return successOf(reply);
    const requestedMs = retryAfterIn(reply) ?? problem.waitMs ?? (problem.kind === "limited" ? MINUTE : undefined);
    return { ...problem, waitMs: requestedMs && Math.min(Math.max(requestedMs, SECOND), DAY) };
  }

  return async (path, request = {}) => {
    const url = new URL(`${baseUrl}/${path}`);
    url.search = new URLSearchParams(definedEntries(request.query)).toString();
    const leftMs = (methodLimits[path] ?? 0) - Date.now();
    if (leftMs > 0) throw new SourceError(name, { kind: "limited", detail: "", waitMs: leftMs, isMethodLimit: true });
    for (let tried = 1; ; tried++) {
      const result = await attempt(url, request);
      if ("read" in result) return result;
      const waitMs = result.waitMs ?? FIRST_PAUSE_MS * 2 ** tried * Math.random();
      const isRetryable = ["unreachable", "failing", "limited"].includes(result.kind);
      if (!isRetryable || tried >= tries || waitMs > LONGEST_WAIT_MS) {
        if (result.isMethodLimit) methodLimits[path] = Date.now() + waitMs;
        throw new SourceError(name, result);
      }
      await sleep(waitMs, undefined, { signal });
    }
  };
}
