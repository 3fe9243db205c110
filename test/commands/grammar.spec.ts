import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDuration, parseSnooze, parseTarget, parseTargets } from "../../commands/grammar.ts";
import { HOUR, MINUTE, SECOND } from "../../src/inbox/limits.ts";
import { exactDurationOf } from "../../src/inbox/view/durations.ts";
import { awkwardText, SEEDED } from "../fixtures/text.ts";

test.for([
  ...["1-3", "1 2 3", "1,2, 3", "#1 #2 #3", "1–3.", "1..3", "1, 2 and 3", "1-2 & 3", " 1 2 2 3 "].map((typed) => [
    typed,
    [1, 2, 3],
    "",
  ]),
  ["2 after PR 14", [2], "after PR 14"],
  ["8 go with option 5", [8], "go with option 5"],
  ["3 5: replicas", [3, 5], "replicas"],
  ["3: 5 replicas", [3], "5 replicas"],
  ["3. Go ahead", [3], "Go ahead"],
  ...["10:30 works", "2.5", "2027-01-04", ":memory:", "and 4x faster", "- go on"].map((words) => [
    `3 ${words}`,
    [3],
    words,
  ]),
])("/done %s closes %j with the words %j", ([typed, numbers, words]) => {
  expect(parseTargets(typed, "")).toEqual({ numbers, words });
});

test.for([
  ["3 5 replicas", "End the numbers with a colon"],
  ["3 and 4 more", "End the numbers with a colon"],
  ["1 - 3", "a range or an answer"],
  ["1 to 3", "a range or an answer"],
  ["3-1", "runs backwards"],
  ["1-99999999999", "at most 500"],
  ["all", "Start with an item's number"],
  ["", "Start with an item's number"],
])("/done %s is refused: %s", ([typed, cause]) => expect(() => parseTargets(typed, "")).toThrow(cause));

test.for([
  ["3 5 replicas", "5 replicas"],
  ["#3: b", "b"],
  ["3b", "b"],
  ["3 ::1", "::1"],
])("/answer %s answers 3 with %j", ([typed, words]) => expect(parseTarget(typed, "")).toEqual({ n: 3, words }));

test.for([
  ["3", [3], undefined],
  ["3 2h", [3], 2 * HOUR],
  ["3 4 for 2 Hours", [3, 4], 2 * HOUR],
  ["2 3 and 4 45 min", [2, 3, 4], 45 * MINUTE],
  ["3: 1h30m", [3], 90 * MINUTE],
  ["3 1.5h", [3], 90 * MINUTE],
])("snooze %s hides %j for %s ms", ([typed, numbers, forMs]) =>
  expect(parseSnooze(typed, "")).toEqual({ numbers, forMs }),
);

test.for(["3 tomorrow", "3 2 months", "3 2h please"])("snooze %s is refused, not guessed at", (typed) => {
  expect(() => parseSnooze(typed, "")).toThrow("is not a length of time");
});

test("after a colon, or after one number and a word, anything at all is the answer as typed", () => {
  const numbers = fc.uniqueArray(fc.integer({ min: 1, max: 9999 }), { minLength: 1 });
  const words = fc.oneof(awkwardText, fc.stringMatching(/^[\d ,:.#-]*$/));
  const property = fc.property(numbers, fc.constantFrom(" ", ",", ", #", " and "), words, (list, comma, text) => {
    // Only text of several lines keeps the spaces that start its first.
    const typed = text.trim().includes("\n") ? text.replace(/^\s*\n/, "").trimEnd() : text.trim();
    expect(parseTargets(`${list.join(comma)}: ${text}`, "")).toEqual({ numbers: list, words: typed });
    expect(parseTargets(`${list[0]} use ${text}`, "")).toEqual({ numbers: [list[0]], words: `use ${text}`.trim() });
    expect(parseTarget(`${list[0]}: ${text}`, "")).toEqual({ n: list[0], words: typed });
  });
  fc.assert(property, SEEDED);
});

test("a length of time reads back as it is spelled", () => {
  const seconds = fc.integer({ min: 1, max: 40_000_000 });
  fc.assert(
    fc.property(seconds, (count) => parseDuration(exactDurationOf(count * SECOND)) === count * SECOND),
    SEEDED,
  );
});
