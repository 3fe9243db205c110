/** The `Network` interface on Node's HTTP client. */
import type { IncomingMessage } from "node:http";
import { messageOf } from "../inbox/error.ts";
import type { HttpRequest, Network } from "../inbox/remote/remote-api.ts";

/**
 * Sends a request. `fetch` is avoided because it takes longer to load than a whole command, and a hook runs for each
 * prompt.
 */
async function open(url: string, { body, ...options }: Partial<HttpRequest>): Promise<IncomingMessage> {
  const { request } = url.startsWith("https:") ? await import("node:https") : await import("node:http");
  return new Promise((resolve, reject) => {
    request(url, options, (response) => resolve(response.setEncoding("utf8")))
      .on("error", reject)
      .end(body);
  });
}

export const nodeNetwork: Network = {
  async fetch(url, { timeoutMs, signal, ...request }) {
    const controller = new AbortController();
    const abort = () => controller.abort();
    const timer = setTimeout(abort, timeoutMs);
    signal?.addEventListener("abort", abort);
    try {
      signal?.throwIfAborted();
      const response = await open(url, { ...request, signal: controller.signal });
      const text = (await response.toArray()).join("");
      return { status: response.statusCode ?? 0, headers: response.headers as Record<string, string>, text };
    } catch (error) {
      const reason = (error as NodeJS.ErrnoException).code ?? messageOf(error);
      throw new Error(controller.signal.aborted ? "no answer in time" : reason, { cause: error });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  },

  async *stream(url, headers, signal) {
    yield* await open(url, { headers, signal });
  },

  after(ms, work) {
    const timer = setTimeout(work, ms);
    return { cancel: () => clearTimeout(timer) };
  },
};
