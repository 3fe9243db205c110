import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { PAUSE_MS } from "../../../src/inbox/interaction/pause.ts";
import { SEEDED } from "../../fixtures/text.ts";
import { simulatePrompts } from "./prompt-simulation.ts";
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
const eventWith = (weights) =>
  fc.record({
    name: fc.constantFrom(...Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name))),
    index: fc.nat(23),
    ms: fc.constantFrom(0, 150, 400, PAUSE_MS - 1),
    thenMs: fc.constantFrom(0, 30, 250, 750, 3100),
  });

test("with arrivals, closings from elsewhere and delays, an action lands only on the item that the person was shown", async () => {
  const counts = { close: 0, snooze: 0, reopen: 0 };
  const property = fc.asyncProperty(
    fc.array(eventWith(WEIGHTS), { minLength: 1, maxLength: 80, size: "max" }),
    async (script) => {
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
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: Number(process.env.AGENT_INBOX_FUZZ_RUNS ?? 100) });
  // Rules that refused everything would pass too.
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
});

const PROMPT_WEIGHTS = {
  arrive: 4,
  closeInHost: 3,
  answerElsewhere: 2,
  dropOut: 2,
  slowDown: 1,
  resize: 1,
  read: 5,
  move: 2,
  answer: 8,
  undo: 2,
};

test("an answer lands only on the prompt and the question that the person was shown, and an allow only after all of it", async () => {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
  const { columns, rows } = process.stdout;
  onTestFinished(() => void vi.useRealTimers() ?? Object.assign(process.stdout, { columns, rows }));
  const counts = { allow: 0, deny: 0, answers: 0, undo: 0 };
  const scripts = fc.array(eventWith(PROMPT_WEIGHTS), { minLength: 1, maxLength: 80, size: "max" });
  const property = fc.asyncProperty(scripts, async (script) => {
    Object.assign(process.stdout, { columns: 80, rows: 24 });
    const { events, pass, landed, close } = await simulatePrompts();
    for (const { name, thenMs, ...details } of script) {
      events[name](details);
      await pass(thenMs);
    }
    await pass(10_000);
    close();

    for (const { action, prompt, seen, drawnLines, meantId } of landed) {
      const { type = "undo", answers } = action.decision ?? {};
      counts[type]++;
      if (type === "undo") {
        expect(action.promptId).toBe(meantId ?? action.promptId);
        continue;
      }
      const [, selected] = /^[❯·] .*?\[(\d+)\]/m.exec(seen) ?? /<(\d+):/.exec(seen) ?? [];
      expect(prompt.title, seen).toContain(`[${selected}]`);
      const lines = answers ? [prompt.questions[answers.length - 1].text] : prompt.text.split("\n");
      if (type !== "deny") expect(lines.filter((line) => !drawnLines.has(line))).toEqual([]);
      if (answers) expect(seen).not.toContain(prompt.questions[2 - answers.length].text);
    }
  });
  await fc.assert(property, { ...SEEDED, numRuns: Number(process.env.AGENT_INBOX_FUZZ_RUNS ?? 60) });
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(5);
});
