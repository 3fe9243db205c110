import { isRecord } from "./arguments.ts";
import { type Cause, InboxError, messageOf } from "./error.ts";
import { SECOND } from "./limits.ts";
import { excerpt } from "./text.ts";

/** The server's time in milliseconds, as it sent the reply. */
export const CLOCK_HEADER = "agent-inbox-time";

export interface HttpRequest {
  method: "GET" | "POST";
  headers: Record<string, string>;
  body?: string;
  timeoutMs: number;
}

export interface HttpReply {
  status: number;
  /** With lower-case names. */
  headers: Record<string, string>;
  text: string;
}

/** What the remote store needs of a network. Neither call may follow a redirect: it would take the token along. */
export interface Network {
  fetch(url: string, request: HttpRequest): Promise<HttpReply>;
  /** The body of a reply, piece by piece, until it ends or `signal` aborts. */
  stream(url: string, headers: Record<string, string>, signal: AbortSignal): AsyncIterable<string>;
  after(ms: number, work: () => void): { cancel(): void };
}

export interface Call {
  token: string;
  /** Makes it a POST. */
  body?: unknown;
  headers?: Record<string, string>;
  /** Sending it twice would not do the same as sending it once. */
  isOnceOnly?: boolean;
}

export interface Answer {
  /** Absent when the server says that nothing has changed. */
  body?: unknown;
  headers: Record<string, string>;
}

/** Before each further try. They bridge a connection that was reset, or one process of several that has died. */
const PAUSES_MS = [50, 250];

const CAUSES: Cause[] = ["invalid", "not-found", "conflict", "limit", "forbidden", "damaged", "newer", "busy"];

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Calls the server's routes. All tries of a call together take `patienceMs` at most, and every failure is an InboxError. */
export function createApi(network: Network, url: string, patienceMs = 8 * SECOND) {
  /** The answer, a refusal, or why there was neither. */
  function interpret({ status, headers, text }: HttpReply): Answer | string {
    const body = jsonIn(text);
    if (status === 304 || (status === 200 && body !== undefined)) return { body, headers };
    if (status === 401) {
      throw new InboxError(
        "forbidden",
        `${url} does not take this token: it is wrong, expired or revoked. Connect again with a new one.`,
      );
    }
    const { error, message } = isRecord(body) ? body : {};
    const cause = CAUSES.find((each) => each === error);
    if (cause) throw new InboxError(cause, excerpt(String(message), 600));
    if (status >= 300 && status < 400) return "it redirects, and tokens follow no redirect";
    if (error === "unavailable") return "its storage is failing";
    return status >= 500 ? `HTTP ${status}` : `what answers there, with HTTP ${status}, is not agent-inbox`;
  }

  return async function call(path: string, { token, body, headers, isOnceOnly }: Call): Promise<Answer> {
    const giveUpAt = performance.now() + patienceMs;
    const request = {
      method: body === undefined ? "GET" : "POST",
      headers: { ...headers, authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    } as const;

    for (let tries = 0; ; tries++) {
      const timeoutMs = Math.max(1, Math.round(giveUpAt - performance.now()));
      const outcome = await network
        .fetch(url + path, { ...request, timeoutMs })
        .then(interpret, (error) => excerpt(messageOf(error).replaceAll(token, "…"), 80));
      if (typeof outcome !== "string") return outcome;
      const pause = isOnceOnly ? undefined : PAUSES_MS[tries];
      if (pause === undefined || performance.now() + 2 * pause > giveUpAt) {
        const wayOut =
          body === undefined
            ? "Check the server and the network."
            : "This is not confirmed as saved: try again when it is back.";
        throw new InboxError("unavailable", `Cannot reach the inbox at ${url} (${outcome}). ${wayOut}`);
      }
      await new Promise<void>((resolve) => network.after(pause, resolve));
    }
  };
}
