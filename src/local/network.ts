import type { Network } from "../inbox/remote-api.ts";

export const nodeNetwork: Network = {
  async fetch(url, { timeoutMs, signal, ...request }) {
    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      const reply = await fetch(url, {
        ...request,
        redirect: "manual",
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      return { status: reply.status, headers: Object.fromEntries(reply.headers), text: await reply.text() };
    } catch (error) {
      // Node says only "fetch failed", and keeps the reason in the cause.
      const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      throw new Error(timeout.aborted ? "no answer in time" : String(code ?? message), { cause: error });
    }
  },

  async *stream(url, headers, signal) {
    const { body } = await fetch(url, { headers, redirect: "manual", signal });
    if (body) yield* body.pipeThrough(new TextDecoderStream());
  },

  after(ms, work) {
    const timer = setTimeout(work, ms);
    return { cancel: () => clearTimeout(timer) };
  },
};
