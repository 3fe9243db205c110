import { isRecord } from "../arguments.ts";
import { detailsIn, type ErrorCode, InboxError, messageOf } from "../error.ts";
import { SECOND } from "../limits.ts";
import { excerpt } from "../text.ts";
import type { ServerConnection } from "./connection.ts";
import { createEventParser } from "./event-stream.ts";

/** A connected machine's HTTP client for the server, with retries and a time limit. */

/** The header that holds the server's time in milliseconds, as of its reply. */
export const CLOCK_HEADER = "agent-inbox-time";

/** Has the same value on every try of one request, so that the server can tell a repeat from a new request. */
export const IDEMPOTENCY_HEADER = "idempotency-key";

export interface HttpRequest {
  method: "GET" | "POST";
  headers: Record<string, string>;
  body?: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface HttpReply {
  status: number;
  /** The headers, with lower-case names. */
  headers: Record<string, string>;
  text: string;
}

/** The network functions that a host supplies. Neither call may follow a redirect, which would send the token along. */
export interface Network {
  fetch(url: string, request: HttpRequest): Promise<HttpReply>;
  /** The body of a reply, piece by piece, until it ends or `signal` aborts. */
  stream(url: string, headers: Record<string, string>, signal: AbortSignal): AsyncIterable<string>;
  after(ms: number, work: () => void): { cancel(): void };
}

export interface ServerRequest {
  token: string;
  /** A request with a body is sent as a POST. */
  body?: unknown;
  headers?: Record<string, string>;
  /** Set this if the request is not idempotent, so that it is never retried. */
  isOnceOnly?: boolean;
  signal?: AbortSignal;
}

export interface ApiResponse {
  /** Absent when the server says that nothing has changed. */
  body?: unknown;
  /** The body's raw text. */
  text: string;
  headers: Record<string, string>;
}

/** The pause before each retry. Retries cover a connection that was reset, or one dead process among several. */
export const RETRY_PAUSES_MS = [50, 250];

/** How long one try of a request with an idempotency key may go unanswered. The next try uses another connection. */
export const KEYED_TRY_MS = 4 * SECOND;

const CAUSES: ErrorCode[] = ["invalid", "not-found", "conflict", "limit", "forbidden", "damaged", "newer", "busy"];

/**
 * Parses a reply's JSON, if it has any. A long-running call comes back as an event stream, whose last event is the
 * reply.
 */
function jsonIn({ headers, text }: HttpReply): unknown {
  const isStream = headers["content-type"]?.includes("event-stream");
  try {
    return JSON.parse(isStream ? (createEventParser()(text).at(-1)?.data ?? "") : text);
  } catch {
    return undefined;
  }
}

export function personTokenOf({ personToken, url }: ServerConnection): string {
  if (personToken) return personToken;
  throw new InboxError(
    "forbidden",
    `This machine has only the agents' token. Connect with yours too, or answer at ${url}`,
  );
}

export type Api = (path: string, call: ServerRequest) => Promise<ApiResponse>;

/**
 * Returns a function that calls the server's routes. All tries of a call together take at most `totalTimeoutMs`, and
 * every failure is an InboxError.
 */
export function createApi(network: Network, url: string, totalTimeoutMs = 8 * SECOND): Api {
  /** Returns the response, throws the server's refusal, or returns the reason why the reply was neither. */
  function interpret(reply: HttpReply): ApiResponse | string {
    const { status, headers, text } = reply;
    const body = jsonIn(reply);
    if (status === 304 || (status === 200 && body !== undefined)) return { body, text, headers };
    if (status === 401) {
      throw new InboxError(
        "forbidden",
        `${url} does not take this token: it is wrong, expired or revoked. Connect again with a new one.`,
      );
    }
    const { error, message, details } = isRecord(body) ? body : {};
    const cause = CAUSES.find((each) => each === error);
    if (cause) throw new InboxError(cause, excerpt(String(message), 600), { details: detailsIn(details) });
    if (status >= 300 && status < 400) return "it redirects, and tokens follow no redirect";
    if (error === "unavailable") return "its storage is failing";
    return status >= 500 ? `HTTP ${status}` : `what answers there, with HTTP ${status}, is not agent-inbox`;
  }

  return async function call(
    path: string,
    { token, body, headers, isOnceOnly, signal }: ServerRequest,
  ): Promise<ApiResponse> {
    const giveUpAt = performance.now() + totalTimeoutMs;
    const tryMs = headers?.[IDEMPOTENCY_HEADER] ? KEYED_TRY_MS : Infinity;
    const request = {
      method: body === undefined ? "GET" : "POST",
      headers: { ...headers, authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
      ...(signal && { signal }),
    } as const;

    for (let tries = 0; ; tries++) {
      const timeoutMs = Math.max(1, Math.min(tryMs, Math.round(giveUpAt - performance.now())));
      const result = await network
        .fetch(url + path, { ...request, timeoutMs })
        .then(interpret, (error) => excerpt(messageOf(error).replaceAll(token, "…"), 80));
      if (typeof result !== "string") return result;
      const pause = isOnceOnly ? undefined : RETRY_PAUSES_MS[tries];
      if (pause === undefined || performance.now() + 2 * pause > giveUpAt) {
        const wayOut =
          body === undefined
            ? "Check the server and the network."
            : "This is not confirmed as saved: try again when it is back.";
        throw new InboxError("unavailable", `Cannot reach the inbox at ${url} (${result}). ${wayOut}`);
      }
      await new Promise<void>((resolve) => network.after(pause, resolve));
    }
  };
}
