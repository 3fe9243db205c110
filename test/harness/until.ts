import { setTimeout as sleep } from "node:timers/promises";

/** Resolves with the first truthy value of `probe`; on time-out, fails with what `describe` says. */
export async function until(probe, describe = () => String(probe), { timeoutMs = 60_000, everyMs = 20 } = {}) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`Timed out waiting for ${await describe()}`);
    await sleep(everyMs);
  }
}
