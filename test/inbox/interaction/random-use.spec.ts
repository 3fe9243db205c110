import fc from "fast-check";
import { expect, test } from "vitest";
import { PAUSE_MS } from "../../../src/inbox/interaction/pause.ts";
import { SEEDED } from "../../fixtures/text.ts";
import { simulate } from "./simulation.ts";

const WEIGHTS = {
  arrive: 4,
  replace: 3,
  answerElsewhere: 2,
  deleteFile: 1,
  slowDown: 2,
  read: 6,
  move: 2,
  key: 6,
  click: 4,
  type: 3,
  send: 4,
  undo: 3,
};

/** `ms` is the store's delay, or how far the person lags behind the screen. `thenMs` passes before the next event. */
const event = fc.record({
  name: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name))),
  index: fc.nat(23),
  ms: fc.constantFrom(0, 150, 400, PAUSE_MS - 1),
  thenMs: fc.constantFrom(0, 30, 250, 750, 3100),
});

test("with arrivals, closings from elsewhere and delays, an action lands only on the item that the person was shown", async () => {
  const counts = { close: 0, snooze: 0, reopen: 0 };
  const property = fc.asyncProperty(fc.array(event, { minLength: 1, maxLength: 80, size: "max" }), async (script) => {
    const { events, attempt, pass, landed, undone, failures } = simulate();
    for (const { name, thenMs, ...details } of script) {
      void attempt(() => events[name](details));
      await pass(thenMs);
    }
    await pass(10_000);

    expect(failures).toEqual([]);
    for (const { action, before, meantId } of landed) {
      counts[action.type]++;
      if (action.type === "reopen") expect(before.note ?? "").not.toContain("Elsewhere");
      else expect(before.id).toBe(meantId);
    }
    for (const { text, n } of undone) expect(text).toBe(`Reopened ${n}`);
  });
  await fc.assert(property, { ...SEEDED, numRuns: Number(process.env.AGENT_INBOX_FUZZ_RUNS ?? 100) });
  // Rules that refused everything would pass too.
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
});
