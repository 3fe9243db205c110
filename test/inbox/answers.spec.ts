import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { offersFor } from "../../src/inbox/view/offers.ts";
import { openMemoryInbox } from "../fixtures/memory-inbox.ts";
import { SEEDED } from "../fixtures/text.ts";

afterEach(() => vi.useRealTimers());

async function asked(options) {
  const fixture = openMemoryInbox();
  await fixture.agent("one").flag({ title: "Which?", options });
  return fixture;
}

test.for([
  [["B) Keep it", "A) Drop it"], "B", "B) Keep it"],
  [["Option B: keep", "Option A: drop"], "a: after the backup", "Option A: drop"],
  [["(c) Wait", "(a) Go"], "c", "(c) Wait"],
  [["C", "Rust"], "C: it is faster", "C"],
  [["B) Keep it", "Drop it"], "B) Keep it", "B) Keep it"],
  [["B) Keep it", "A) Drop it", "Neither"], "b", "B) Keep it"],
  [["B) Keep it", "Drop it"], "a", "Drop it"],
  [["B）残す", "A）消す"], "b", "B）残す"],
  [["B) Keep it", "A) Drop it"], "keep it", "B) Keep it"],
  [["Rust", "C", "Go"], "b", "C"],
  [["A safe start", "e.g. later", "b.txt"], "b", "e.g. later"],
])("among %j, typing %s picks what it says", async ([options, typed, choice]) => {
  const fixture = await asked(options);
  await fixture.type(`/answer 1 ${typed}`);
  expect((await fixture.item(1)).choice).toBe(choice);
});

test.for([
  [["Plan B, now", "Plan B, later"], "b"],
  [["Rust", "C", "Go"], "c: it is faster"],
])("among %j, typing %s is refused as ambiguous", async ([options, typed]) => {
  await expect((await asked(options)).type(`/answer 1 ${typed}`)).rejects.toThrow("could mean the option");
});

test("an option that its asker lettered shows that one letter, and the hint names the recommended option", async () => {
  const fixture = await asked(["B) Keep it", "A) Drop it", "Neither"]);
  const text = await fixture.type("/inbox 1");
  expect(text).toContain("\nb) Keep it ★\na) Drop it\nc) Neither\n");
  expect(text).toContain("answer 1 b");
});

test("where no letters show, words that start like a letter's answer are the person's own", async () => {
  const fixture = await asked(["Yes", "No"]);
  const { items } = await fixture.click(1, { words: "A: not until the backup is checked", isVerbatim: true });
  expect(items[0]).toMatchObject({ note: "A: not until the backup is checked" });
  expect(items[0].choice).toBeUndefined();
});

test("however the asker letters its options, an option's key and its typed letter are the one that it shows", async () => {
  const letters = fc.shuffledSubarray([..."ABCDEFGH"], { minLength: 2 });
  const form = fc.constantFrom("_) x", "(_) x", "_. x", "_: x", "_ - x", "Option _", "[_] x");
  const property = fc.asyncProperty(letters, form, async (own, template) => {
    const options = own.map((letter) => template.replace("_", letter));
    const fixture = await asked(options);
    const keys = offersFor(await fixture.item(1)).flatMap(({ verb, key }) => (verb === "choose" ? key : []));
    expect(keys).toEqual(own.map((letter) => letter.toLowerCase()));
    await fixture.type(`/answer 1 ${own[1]}`);
    expect((await fixture.item(1)).choice).toBe(options[1]);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 50 });
});

test.for(["/answer 1\n  retries: 3\n  hosts:\n    - a\n", "/done 1   retries: 3\n  hosts:\n    - a"])(
  "an answer of several lines keeps its first line's indentation (%#)",
  async (typed) => {
    const fixture = openMemoryInbox();
    const agent = fixture.agent("one");
    await agent.flag({ title: "Paste the config" });
    await fixture.type(typed);
    expect(await agent.wake()).toContain("```\n  retries: 3\n  hosts:\n    - a\n```");
  },
);

test("undo and History follow the order of the answers when the clock goes back", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const fixture = openMemoryInbox();
  for (const title of ["One", "Two", "Three"]) await fixture.agent("one").flag({ title });
  for (const line of ["/answer 3 first", "/inbox snooze 2 1d", "/answer 1 last"]) {
    await fixture.type(line);
    vi.setSystemTime(Date.now() - 3_600_000);
  }
  expect(await fixture.type("/inbox history")).toMatch(/last.*first/s);
  for (const n of [1, 2, 3]) expect(await fixture.type("/inbox undo")).toContain(`Reopened ${n} `);
});
