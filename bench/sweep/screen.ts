import { until } from "../../test/harness/until.ts";

/** Captures the screen again and again until it holds `text`, so a time includes up to one capture. */
export const sees = ({ screen }, text) =>
  until(
    async () => (await screen()).includes(text),
    async () => `${text} in ${await screen()}`,
    { everyMs: 1, timeoutMs: 15_000 },
  );
