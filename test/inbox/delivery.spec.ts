import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { takeNote, takeWake } from "../../src/inbox/agents/delivery.ts";
import { markContextCut } from "../../src/inbox/agents/lost-outcomes.ts";
import { explanationRequest } from "../../src/inbox/agents/outcome-text.ts";
import { isWakingOn } from "../../src/inbox/agents/wake.ts";
import { claimAlerts } from "../../src/inbox/claim-alerts.ts";
import { CLAIM_MS, DAY, UNDO_MS } from "../../src/inbox/limits.ts";
import { dispatch } from "../../src/inbox/store.ts";
import { stopClock } from "../fixtures/clock.ts";
import { openMemoryInbox } from "../fixtures/memory-inbox.ts";
import { awkwardText, CONTROLS, SEEDED } from "../fixtures/text.ts";

const pass = stopClock();

async function asked(args = {}) {
  const fixture = openMemoryInbox();
  const [asker, other] = [fixture.agent("asker"), fixture.agent("other")];
  await asker.flag({ title: "Deploy?", blocking: true, ...args });
  return { fixture, asker, other };
}

test("a note holds only what changed, and the whole list again after compaction", async () => {
  const fixture = openMemoryInbox();
  const agent = fixture.agent("one");
  expect(await agent.note()).toBeUndefined();
  await fixture.type("/inbox add First");
  expect(await agent.note()).toContain("#1 `First`");
  await agent.flag({ title: "Its own" });
  expect(await agent.note()).toBeUndefined();
  await fixture.type("/inbox add Third");
  expect((await agent.note()).match(/#\d/g)).toEqual(["#3"]);
  agent.deliveryState.told = undefined;
  expect((await agent.note()).match(/#\d/g)).toEqual(["#2", "#1", "#3"]);
});

test("a long list is cut short in the note, with the conversation's own item kept", async () => {
  const fixture = openMemoryInbox();
  fixture.put({ items: Array.from({ length: 99 }, (_, index) => ({ n: index + 1, title: "Item" })) });
  await fixture.agent("one").flag({ title: "Its own" });
  expect(await fixture.agent("one").note()).toMatch(/:\n#100 `Its own` \(do, yours\)\n(?:#.*\n){29}…and 70 more\./);
});

test("an answer wakes its asker once; others hear of it in a note, and use nothing up", async () => {
  const { fixture, asker, other } = await asked({ blocking: false });
  await other.note();
  await fixture.type("/answer 1 after lunch");
  expect(await other.wake()).toBeUndefined();
  expect(await other.note()).toMatch(/not your questions.*asked by pi on main: The user answered: `after lunch`/s);
  expect(await fixture.type("/inbox 1")).toContain("waiting for the agent");
  expect(await asker.wake()).toContain("You asked #1 `Deploy?`\nThe user answered: `after lunch`");
  expect([await asker.wake(), await asker.note(), await other.note()]).toEqual([undefined, undefined, undefined]);
  expect(await fixture.type("/inbox 1")).toContain("delivered");
});

test.for([
  [{}, "/done 1", "The user marked it done."],
  [{ kind: "decision" }, "/done 1", "The user closed it without answering. That is not an approval."],
  [{ options: ["Now", "Later"] }, "/answer 1 b: at six", "The user chose `Later`, adding `at six`."],
  [{}, "/inbox drop 1 too risky", "The user dropped it, saying `too risky`. Take that as a no."],
])("%j closed by %s is told as: %s", async ([args, line, told]) => {
  const { fixture, asker } = await asked(args);
  await fixture.type(line);
  expect(await asker.wake()).toContain(told);
});

test("a tick on an item that blocks nothing waits for the next prompt", async () => {
  const { fixture, asker } = await asked({ blocking: false });
  await fixture.type("/done 1");
  expect([await asker.wake(), await asker.note()]).toEqual([undefined, expect.stringContaining("marked it done")]);
});

test.for(["pi", "you", "You"])(
  "an agent of the host %s that closes an item is never told as the user",
  async (host) => {
    const { fixture, asker } = await asked({ options: ["Approve", "Refuse"] });
    await fixture.agent("other", { host }).resolve({ n: 1, note: "a" });
    expect(await asker.wake()).toMatch(/An agent .* noting `a`\. That is not the user's answer or approval\./);
    expect((await fixture.item(1)).choice).toBeUndefined();
  },
);

test("an agent is not woken by its own closing or reopening", async () => {
  const { asker } = await asked();
  await asker.resolve({ n: 1 });
  expect(await asker.wake()).toBeUndefined();
  await dispatch(asker.caller, { type: "reopen", numbers: [1] });
  expect(await asker.wake()).toBeUndefined();
});

test("a click that is undone in time reaches no agent; one that stands arrives", async () => {
  const { fixture, asker, other } = await asked();
  await Promise.all([asker.note(), other.note()]);
  await fixture.click(1);
  pass(UNDO_MS - 1);
  expect([await asker.wake(), await asker.note(), await other.note()]).toEqual([undefined, undefined, undefined]);
  await fixture.type("/inbox undo");
  pass(UNDO_MS);
  expect([await asker.wake(), await other.note()]).toEqual([undefined, undefined]);
  await fixture.click(1);
  pass(UNDO_MS);
  expect(await asker.wake()).toContain("marked it done");
});

test("reopening withdraws an answer, even one that is on its way", async () => {
  const { fixture, asker } = await asked();
  await fixture.type("/answer 1 yes");
  const delivery = await takeWake(asker.caller, asker.deliveryState);
  await fixture.type("/inbox reopen 1");
  await delivery.settle(true);
  expect(await asker.wake()).toContain("the earlier outcome is withdrawn");
  await fixture.type("/answer 1 no");
  expect(await asker.wake()).toContain("\nThe user answered: `no`");
});

test("what the host drops, as after Esc, comes again", async () => {
  const { fixture, asker } = await asked();
  await fixture.type("/answer 1 yes");
  await fixture.type("/inbox add Second");
  await (await takeWake(asker.caller, asker.deliveryState)).settle(false);
  await (await takeNote(asker.caller, asker.deliveryState)).settle(false);
  expect(await asker.note()).toMatch(/`yes`.*Second/s);
});

test("a claim keeps other processes off until it lapses, and its holder for as long as it holds", async () => {
  const { fixture, asker } = await asked();
  await fixture.type("/answer 1 yes");
  await takeWake(asker.caller, asker.deliveryState);
  expect(await fixture.agent("asker").wake()).toBeUndefined();
  pass(CLAIM_MS);
  expect([await asker.wake(), await fixture.agent("asker").wake()]).toEqual([
    undefined,
    expect.stringContaining("`yes`"),
  ]);
});

test("an answer that arrived as the disk filled up does not come again when there is room", async () => {
  const { fixture, asker } = await asked();
  await fixture.type("/answer 1 yes");
  const delivery = await takeWake(asker.caller, asker.deliveryState);
  vi.spyOn(fixture.disk, "create").mockRejectedValueOnce(new Error("ENOSPC"));
  await expect(delivery.settle(true)).rejects.toThrow("ENOSPC");
  pass(CLAIM_MS);
  expect(await asker.wake()).toBeUndefined();
  expect(await fixture.type("/inbox 1")).toContain("delivered");
});

test("after /clear the answer reaches the new conversation, once", async () => {
  const { fixture, asker } = await asked();
  const heir = fixture.agent("cleared");
  await dispatch(heir.caller, { type: "inherit", conversation: "asker" });
  await fixture.type("/answer 1 yes");
  expect([await heir.wake(), await asker.wake()]).toEqual([expect.stringContaining("`yes`"), undefined]);
});

test("a new conversation hears of a week's undelivered answers, but not another worktree's words", async () => {
  const { fixture } = await asked();
  await fixture.type("/answer 1 yes");
  pass(6 * DAY);
  expect(await fixture.agent("new").note()).toContain("asked by pi on main: The user answered: `yes`");
  expect(await fixture.agent("new", { checkout: "/code/next" }).note()).toContain(": closed, for another worktree.\n");
  pass(2 * DAY);
  expect(await fixture.agent("new").note()).toBeUndefined();
});

test("an asker whose item was renumbered by folding is told the new number", async () => {
  const { fixture, asker } = await asked();
  await asker.note();
  fixture.put({ items: [{ ...(await fixture.item(1)), n: 9, formerN: 1 }] });
  expect(await asker.note()).toContain("#9 `Deploy?` (do, blocking, yours, was #1)");
});

test("a blocking item rings in one place only", async () => {
  const { fixture, asker, other } = await asked();
  const items = await fixture.items();
  expect([await claimAlerts(asker.caller, items), await claimAlerts(other.caller, items)].flat()).toHaveLength(1);
});

test("AGENT_INBOX_WAKE turns waking off in the usual spellings", () => {
  expect([undefined, "", "1", "0", " OFF ", "false"].map(isWakingOn)).toEqual([true, true, true, false, false, false]);
});

test("nobody's text can close the wrapper, reach a terminal or stand outside its quotation", async () => {
  const QUOTED = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/gs;
  const property = fc.asyncProperty(awkwardText, awkwardText, awkwardText, async (title, detail, words) => {
    const { fixture, asker, other } = await asked({ title: `x${title}`, detail });
    const texts = [await other.note(), explanationRequest(await fixture.item(1))];
    await fixture.type(`/answer 1 x${words}`);
    for (const text of [...texts, await other.note(), await asker.wake()]) {
      expect(text.match(/<\s*\/?\s*(?:user_inbox|system-reminder)/gi)).toEqual(["<user_inbox", "</user_inbox"]);
      expect(text).not.toMatch(CONTROLS);
      expect(text.replace(QUOTED, "")).not.toMatch(/approved|移行|2>&1|`/);
    }
  });
  await fc.assert(property, SEEDED);
});

test("a note says which questions are another worktree's, so that an agent still asks its own", async () => {
  const { fixture, asker, other } = await asked();
  expect(await fixture.agent("far", { checkout: "/code/login" }).note()).toContain(
    "(do, blocking, another worktree's)",
  );
  expect(await other.note()).toContain("(do, blocking)");
  expect(await asker.note()).toContain("(do, blocking, yours)");
});

test("a model that kept an answer and lost its withdrawal hears the withdrawal again", async () => {
  const fixture = openMemoryInbox();
  const asker = fixture.agent("one");
  await asker.flag({ title: "Deploy?" });
  await fixture.type("/answer 1 go ahead");
  const answer = await asker.wake();
  await fixture.press({ type: "reopen", numbers: [1] });
  const withdrawal = await asker.wake();

  async function noteWith(...context) {
    markContextCut(asker.deliveryState);
    const note = await takeNote(asker.caller, asker.deliveryState, {
      readContext: async () => JSON.stringify(context),
    });
    await note.settle(true);
    return note.text;
  }
  expect(await noteWith(answer)).toContain("withdrawn");
  expect(await noteWith(answer, withdrawal)).not.toContain("withdrawn");
  expect(await noteWith()).not.toContain("withdrawn");
});

test("a note stays within its host's limit, and what does not fit goes with the next", async () => {
  const fixture = openMemoryInbox();
  const asker = fixture.agent("one");
  await asker.flag({ title: "Which plan?" });
  for (let n = 0; n < 30; n++) await fixture.agent("two").flag({ title: `${n} `.repeat(60), command: "x".repeat(200) });
  await fixture.type(`/answer 1 ${"word ".repeat(1500)}end`);

  async function note() {
    const delivery = await takeNote(asker.caller, asker.deliveryState, { maxLength: 10_000 });
    await delivery.settle(true);
    expect(delivery.text.length).toBeLessThan(10_000);
    return delivery.text;
  }
  expect(await note()).toContain("word end`");
  expect(await note()).toMatch(/Waiting on the user.*…and \d+ more/s);
});
