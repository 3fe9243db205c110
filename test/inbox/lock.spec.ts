import fc from "fast-check";
import { expect, test } from "vitest";
import { createFileStore } from "../../src/inbox/files/file-store.ts";
import { parseInbox } from "../../src/inbox/files/format.ts";
import { MINUTE, SECOND } from "../../src/inbox/limits.ts";
import { projectAt } from "../../src/inbox/project.ts";
import { stopClock } from "../fixtures/clock.ts";
import { memoryDisk } from "../fixtures/memory-disk.ts";
import { PERSON, SHOP } from "../fixtures/memory-inbox.ts";
import { SEEDED } from "../fixtures/text.ts";

const pass = stopClock();
const FILE = `/inbox/${SHOP.key}.json`;
const ALIAS = projectAt("/code/shop/web");
const FOLDING = { ...SHOP, aliases: [ALIAS.key] };

const storeOn = (files, turn, timeoutMs = 30 * SECOND) => createFileStore(memoryDisk(files, turn), "/inbox", timeoutMs);
const titlesIn = (files) => parseInbox(files.get(FILE).text, FILE, SHOP.path).items.map(({ title }) => title);

async function flag(store, title, project = SHOP) {
  const { items } = await store.dispatch(project, { type: "flag", id: title, request: { title } }, PERSON);
  return { n: items[0].n, title };
}

const passSleeps = async (step, ms) => step === "sleep" && pass(ms);

test.for([
  ["writing", SHOP, ["fast", "slow"]],
  ["folding a list in", FOLDING, ["fast", "old", "slow"]],
])("a writer paused for a minute at any step of %s loses nothing, and finishes", async ([, project, titles]) => {
  let pauses = 0;
  for (let isPaused = true; isPaused; pauses++) {
    const files = new Map();
    await flag(storeOn(files), "old", ALIAS);
    let steps = 0;
    isPaused = false;
    const slow = storeOn(files, async (step, ms) => {
      if (steps++ !== pauses) return passSleeps(step, ms);
      isPaused = true;
      pass(MINUTE);
      await flag(storeOn(files, passSleeps), "fast", project);
    });
    await flag(slow, "slow", project);
    if (isPaused) expect(titlesIn(files).sort(), `paused at step ${pauses}`).toEqual(titles);
  }
  expect(pauses).toBeGreaterThan(10);
});

/** Runs `writers` one disk step at a time, in the order that `moves` gives; a move may also stall or end one. */
async function simulate(files, writers, moves) {
  const waiting = new Set();
  let running = 0;
  let onIdle;
  const rest = () => --running === 0 && onIdle();
  const idle = () => new Promise((resolve) => (onIdle = resolve));
  const turn = () =>
    new Promise((go) => {
      waiting.add({ go, until: 0 });
      rest();
    });

  const failures = [];
  let settled = idle();
  running = writers.length;
  for (const write of writers)
    write(storeOn(files, turn, 10 * MINUTE))
      .catch((error) => failures.push(error))
      .then(rest);
  for (let step = 0; await settled.then(() => waiting.size > 0); step++) {
    const { pick, fate } = moves[step] ?? { pick: 0 };
    const ready = [...waiting].filter(({ until }) => until <= step);
    const next = ready[pick % ready.length];
    pass(fate === "stall" ? 4 * SECOND : 20);
    if (!next) continue;
    if (fate === "stall") next.until = step + pick;
    else waiting.delete(next);
    if (fate) continue;
    settled = idle();
    running++;
    next.go();
    await settled;
    if (files.has(FILE)) expect(files.get(FILE).text).toMatch(/\}\n$/);
  }
  expect(failures).toEqual([]);
}

test("in any order of steps, stalls and deaths, every acknowledged item is there under its own number", async () => {
  const fates = [...Array(180).fill(undefined), ...Array(19).fill("stall"), "die"];
  const move = fc.noBias(fc.record({ pick: fc.nat(59), fate: fc.constantFrom(...fates) }));
  const property = fc.asyncProperty(fc.array(move, { minLength: 250, maxLength: 250 }), async (moves) => {
    const files = new Map();
    const acknowledged = [];
    const writers = ["a", "b", "c", "d"].map((name) => async (store) => {
      for (const index of [1, 2]) acknowledged.push(await flag(store, name + index));
    });
    await simulate(files, writers, moves);
    const { items } = await storeOn(files).read(SHOP);
    expect(items.map(({ n, title }) => ({ n, title }))).toEqual(expect.arrayContaining(acknowledged));
  });
  await fc.assert(property, { ...SEEDED, numRuns: 150, endOnFailure: true });
});

test("a lock that is never free ends in a refusal that names it", async () => {
  const files = new Map();
  const store = storeOn(files, async (step, ms) => {
    await passSleeps(step, ms);
    memoryDisk(files).put(`${FILE}.lock`, "someone else's");
  });
  await expect(flag(store, "One")).rejects.toThrow(`Other writers kept ${FILE}.lock for too long`);
  expect(files.has(FILE)).toBe(false);
});

test("a lock dated in the future is broken too", async () => {
  const files = new Map([[`${FILE}.lock`, { text: "", modifiedAt: Date.now() + 60 * MINUTE }]]);
  await flag(storeOn(files, passSleeps), "One");
  expect([...files.keys()]).toEqual([FILE]);
});
