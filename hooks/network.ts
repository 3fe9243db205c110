import type { EngineInterface } from "claude-code";
import { messageOf } from "../src/inbox/error.ts";
import { MINUTE } from "../src/inbox/limits.ts";
import type { Network } from "../src/inbox/remote/remote-api.ts";

/** The longest that the host lets a request run. A stream is then opened again. */
const STREAM_MS = 10 * MINUTE;

/** The host's messages begin by repeating the call. */
function explained(error: unknown): never {
  throw new Error(messageOf(error).replace(/^.*?\$\.http\.fetch\(\S*\):? */, ""));
}

/** The network as a mod reaches it. */
export function sandboxNetwork($: EngineInterface): Network {
  return {
    fetch: (url, request) => $.http.fetch(url, { ...request, redirect: "manual" }).catch(explained),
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
