/** Implements `Network` over the HTTP API that Claude Code gives a mod. */
import type { EngineInterface } from "claude-code";
import { messageOf } from "../src/inbox/error.ts";
import { MINUTE } from "../src/inbox/limits.ts";
import type { Network } from "../src/inbox/remote/remote-api.ts";

/** The longest that the host lets a request run. A stream is then opened again. */
const STREAM_MS = 10 * MINUTE;

/** Throws the error without the start of the host's message, which only repeats the call. */
function rethrowCause(error: unknown): never {
  throw new Error(messageOf(error).replace(/^.*?\$\.http\.fetch\(\S*\):? */, ""));
}

export function sandboxNetwork($: EngineInterface): Network {
  return {
    fetch: (url, request) => $.http.fetch(url, { ...request, redirect: "manual" }).catch(rethrowCause),
    async *stream(url, headers, signal) {
      for await (const { text } of $.http.stream(
        url,
        { headers, redirect: "manual", timeoutMs: STREAM_MS },
        { signal },
      )) {
        yield text ?? "";
      }
    },
    after: (ms, work) => $.clock.after(Math.ceil(ms), work),
  };
}
