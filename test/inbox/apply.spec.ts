import fc from "fast-check";
import { expect, test } from "vitest";
import { nameOf } from "../../src/inbox/actor.ts";
import { InboxError } from "../../src/inbox/error.ts";
import { formatInbox, parseInbox } from "../../src/inbox/files/format.ts";
import { emptyInbox, isOpen } from "../../src/inbox/item.ts";
import { DAY } from "../../src/inbox/limits.ts";
import { apply } from "../../src/inbox/rules/apply.ts";
import { askerOf, dueTo } from "../../src/inbox/rules/delivery.ts";
import { agentActor, PERSON } from "../fixtures/memory-inbox.ts";
import { SEEDED } from "../fixtures/text.ts";

const AGENTS = [agentActor("one"), agentActor("two"), agentActor("three", { checkout: "/code/next", host: "you" })];
const one = fc.constantFrom;
const numbers = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 2 });
const request = fc.record({
  title: one("Deploy", "deploy.", "Migrate"),
  detail: one(undefined, "now"),
  options: one(undefined, ["Yes", "No"]),
  blocking: fc.boolean(),
});
const words = one(undefined, "a", "later");

const action = fc.oneof(
  fc.record({ type: one("flag"), request }),
  fc.record({ type: one("close"), numbers, status: one("done", "dropped"), words, undoable: fc.boolean() }),
  fc.record({ type: one("reopen", "snooze", "undo"), numbers, forMs: one(5000) }),
  fc.record({ type: one("claim", "settle"), isDelivered: fc.boolean() }),
);
const step = fc.record({ action, actor: one(PERSON, { role: "script" }, ...AGENTS), waitMs: one(1, 4000, 40_000) });

/** Checks `promise` at every change of many random histories. */
function always(promise) {
  const property = fc.property(fc.array(step, { minLength: 20, maxLength: 40 }), (steps) => {
    const claims = new Map();
    const notes = new Map();
    let before = emptyInbox("/code/shop");
    let now = DAY;
    for (const [index, { actor, waitMs, ...rest }] of steps.entries()) {
      now += waitMs;
      if (rest.action.type === "claim") claims.set(actor, `claim${index}`);
      const ids = before.items.map(({ id }) => id);
      const action = { ...rest.action, id: `id${index}`, claim: claims.get(actor) ?? "none", ids };
      const text = JSON.stringify(before);
      const change = attempt(() => apply(before, action, actor, now));
      expect(JSON.stringify(before)).toBe(text);
      if (!change) continue;
      promise({ before, after: change.inbox, items: change.items, action, actor, now, notes });
      before = change.inbox;
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 150 });
}

function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InboxError) return undefined;
    throw error;
  }
}

test("a number means one question for ever, and no item is lost", () => {
  const questions = ({ items }) =>
    items.map(({ id, n, title, detail, options }) => [id, n, title, detail, options].join());
  always(({ before, after }) => {
    expect(questions(after).slice(0, before.items.length)).toEqual(questions(before));
    expect(after.items.map(({ n }) => n)).toEqual(Array.from({ length: after.nextN - 1 }, (_, index) => index + 1));
  });
});

test("every list that the rules make reads back the same", () => {
  always(({ after }) => expect(parseInbox(formatInbox(after), "file", "/code/shop")).toEqual(after));
});

test("a closing bears its maker's name, and no agent makes or unmakes the person's", () => {
  const persons = ({ items }) =>
    items.filter((item) => item.closedBy === "you").map(({ n, note, choice }) => [n, note, choice]);
  always(({ before, after, actor }) => {
    const closed = after.items.filter((item, index) => !isOpen(item) && isOpen(before.items[index]));
    for (const item of closed) expect(item.closedBy).toBe(nameOf(actor));
    if (actor.role === "agent") expect(persons(after)).toEqual(persons(before));
  });
});

test("an outcome stays due to each asker until it has been delivered, and is never due again", () => {
  always(({ after, items, action, actor, now, notes: heard }) => {
    const keyOf = (item, { conversation }) => `${conversation} ${item.n} ${item.closedAt}`;
    const known = { settle: action.isDelivered ? items : [], close: items, flag: items.slice(1) };
    for (const item of known[action.type] ?? []) heard.set(keyOf(item, actor), true);
    for (const agent of AGENTS) {
      const closed = after.items.filter((item) => !isOpen(item) && askerOf(item, agent.conversation));
      const due = dueTo(after, agent.conversation, now + DAY).filter((item) => !isOpen(item));
      expect(due).toEqual(closed.filter((item) => !heard.has(keyOf(item, agent))));
    }
  });
});
