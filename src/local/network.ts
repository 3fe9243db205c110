import type { Network } from "../inbox/remote-api.ts";

/** Node's `fetch` says only "fetch failed", and keeps the reason in the cause. */
function explained(error: Error): never {
  const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
  throw new Error(error.name === "TimeoutError" ? "no answer in time" : (code ?? message), { cause: error });
}

export const nodeNetwork: Network = {
  fetch: (url, { timeoutMs, ...request }) =>
    fetch(url, { ...request, redirect: "manual", signal: AbortSignal.timeout(timeoutMs) })
      .then(async (reply) => ({
        status: reply.status,
        headers: Object.fromEntries(reply.headers),
        text: await reply.text(),
      }))
      .catch(explained),

  async *stream(url, headers, signal) {
    const { body } = await fetch(url, { headers, redirect: "manual", signal });
    if (body) yield* body.pipeThrough(new TextDecoderStream());
  },

  after(ms, work) {
    const timer = setTimeout(work, ms);
    return { cancel: () => clearTimeout(timer) };
  },
};
