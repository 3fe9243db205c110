import { onTestFinished, vi } from "vitest";

/** Moves this process's clock on, and stops it there until the test ends. */
export function skipAhead(ms) {
  const now = Date.now() + ms;
  onTestFinished(() => vi.useRealTimers());
  vi.useFakeTimers({ toFake: ["Date"] });
  vi.setSystemTime(now);
}
