import fc from "fast-check";
import { expect, test } from "vitest";
import { fold } from "../../src/inbox/files/fold.ts";
import { formatInbox, parseInbox } from "../../src/inbox/files/format.ts";
import { salvage } from "../../src/inbox/files/salvage.ts";
import { emptyInbox, isoOf } from "../../src/inbox/item.ts";
import { DAY, LIMITS } from "../../src/inbox/limits.ts";
import { stopClock } from "../fixtures/clock.ts";
import { openMemoryInbox, SHOP } from "../fixtures/memory-inbox.ts";
import { awkwardText, SEEDED } from "../fixtures/text.ts";

const pass = stopClock();
const LONG = "x".repeat(LIMITS.text);
const ASKERS = [{ conversation: "one", host: "pi" }];
const FIRST_PAGE = `/inbox/archive/${SHOP.key}/1-25.json`;

const itemsOf = (count, more = {}) =>
  Array.from({ length: count }, (_, index) => ({ n: index + 1, title: `Item ${index + 1}`, ...more }));
const closedNow = (more = {}) => ({ status: "done", closedBy: "you", closedAt: isoOf(Date.now()), ...more });
const inboxOf = (items) => parseInbox(formatInbox({ ...emptyInbox(SHOP.path), items }), "file", SHOP.path);

function fixtureWith(items) {
  const fixture = openMemoryInbox();
  fixture.put(formatInbox(inboxOf(items)));
  return fixture;
}

test.for([
  ["an empty file", "", []],
  ["a byte-order mark and CRLF", '\ufeff{\r\n"items": [{"n": 4, "title": "One"}]\r\n}\r\n', [4]],
  [
    "null for absent, and a nextN that is behind",
    '{"nextN": 2, "items": [{"n": 4, "title": "One", "note": null}]}',
    [4],
  ],
])("%s is ordinary", async ([, text, numbers]) => {
  const fixture = openMemoryInbox();
  fixture.put(text);
  await fixture.store.projects();
  await fixture.type("/inbox add Next");
  const { project, items } = JSON.parse(await fixture.text());
  expect([project, ...items.map(({ n }) => n)]).toEqual([SHOP.path, ...numbers, (numbers[0] ?? 0) + 1]);
});

test("keys that this version does not know survive a write", async () => {
  const fixture = openMemoryInbox();
  fixture.put({ theme: "dark", items: itemsOf(1, { tags: ["x"], askers: [{ ...ASKERS[0], seat: 2 }] }) });
  await fixture.type("/answer 1 yes");
  await fixture.agent("one").wake();
  expect(JSON.parse(await fixture.text())).toMatchObject({
    theme: "dark",
    items: [{ tags: ["x"], askers: [{ seat: 2 }] }],
  });
});

test.for([
  ['{"items": [{"n": 1, "title": 5}]}', 'item 1 has no valid "title"'],
  ['{"items": [{"n": 1, "title": "a"}, {"n": 1, "title": "b"}]}', "item 1 shares its number"],
  ['{"items": [{"n": 1, "title": "caf\ufffd"}]}', "it is not saved as UTF-8"],
])("%s is refused whole, and shown as a fault beside the other projects", async ([text, cause]) => {
  const fixture = fixtureWith(itemsOf(1));
  fixture.put(text, "/inbox/api-00000000.json");
  expect(await fixture.type("/inbox all")).toMatch(
    new RegExp(`^⚠ Cannot read /inbox/api-00000000.json: ${cause}.*Item 1`, "s"),
  );
});

test("an item that was reopened by hand does not close with its old answer", async () => {
  const fixture = fixtureWith(itemsOf(1, closedNow({ status: "open", choice: "Yes", blocking: true, askers: ASKERS })));
  await fixture.type("/done 1");
  expect(await fixture.agent("one").wake()).toContain("The user marked it done.");
});

test("an answer that has not been delivered stays out of the archive", async () => {
  const [owed, ...rest] = itemsOf(230, closedNow({ note: "yes" }));
  const fixture = fixtureWith([{ ...owed, askers: ASKERS }, ...rest]);
  await fixture.type("/inbox add Next");
  expect(await fixture.items()).toHaveLength(202);
  expect(await fixture.agent("one").wake()).toContain("You asked #1 ");
});

test("the archive's numbers stay taken when the live file is deleted", async () => {
  const fixture = fixtureWith(itemsOf(230, closedNow()));
  await fixture.type("/inbox add Next");
  await fixture.disk.remove(fixture.file);
  expect(await fixture.type("/inbox add Later")).toBe("Added 51 (Later).");
  expect(await fixture.type("/inbox 30")).toContain("Item 30");
});

test("a damaged archive file is never overwritten, blocks no write, and can be repaired", async () => {
  const fixture = fixtureWith(itemsOf(210, closedNow()).slice(1));
  const damaged = '{"items": [{"n": 1, "title": "Archived", "status": "done"}, {"n"';
  fixture.put(damaged, FIRST_PAGE);
  await fixture.type("/inbox add Next");
  expect([await fixture.disk.read(FIRST_PAGE), (await fixture.items()).length]).toEqual([damaged, 210]);
  await expect(fixture.item(1)).rejects.toThrow(`Cannot read ${FIRST_PAGE}`);
  expect(await fixture.type("/inbox repair")).toContain(`Saved 1 item from ${FIRST_PAGE}`);
  await fixture.type("/inbox add Another");
  expect(await fixture.store.history(SHOP, Infinity)).toHaveLength(210);
});

test.for([
  ["500 items are open", itemsOf(500)],
  ["fill the 3 MiB", itemsOf(390, { detail: LONG })],
])("when %s nothing new is taken, and closing still works", async ([cause, items]) => {
  const fixture = fixtureWith(items);
  await expect(fixture.type("/inbox add Next")).rejects.toThrow(cause);
  await fixture.type("/done 1-20");
  expect(await fixture.type("/inbox add Next")).toContain("Added");
});

test("long answers never take the file past what Claude Code reads, and most are still delivered", async () => {
  const fixture = fixtureWith(itemsOf(500, { askers: ASKERS }));
  await fixture.type(`/done 1-500: ${LONG}`);
  expect((await fixture.text()).length).toBeLessThan(4 * 2 ** 20);
  expect((await fixture.items()).length).toBeGreaterThan(300);
  expect(await fixture.store.history(SHOP, Infinity)).toHaveLength(500);
});

test("answers to askers that are long gone do not shut new items out", async () => {
  const fixture = fixtureWith(itemsOf(390, closedNow({ note: LONG, askers: ASKERS })));
  pass(8 * DAY);
  expect(await fixture.type("/inbox add Next")).toBe("Added 391 (Next).");
});

test("folding keeps every item once, under a number of its own, and links follow", () => {
  const other = inboxOf([
    { n: 1, title: "Old", status: "dropped", replacedBy: 2 },
    { n: 2, title: "New" },
  ]);
  const folded = fold(inboxOf(itemsOf(2)), other);
  expect(folded).toMatchObject({
    nextN: 5,
    items: [{ n: 1 }, { n: 2 }, { n: 3, replacedBy: 4 }, { n: 4, formerN: 2 }],
  });
  expect(fold(folded, other)).toEqual(folded);
});

const anyInbox = fc
  .array(fc.record({ title: awkwardText, command: awkwardText, options: fc.array(awkwardText, { maxLength: 2 }) }), {
    minLength: 1,
    maxLength: 4,
  })
  .map((contents) =>
    inboxOf(contents.map((content, index) => ({ id: `id${index}`, n: index + 1, ...content, askers: ASKERS }))),
  );

test("any text survives being saved, as UTF-8 too, and salvage finds all of a sound file", () => {
  const property = fc.property(anyInbox, (inbox) => {
    const text = Buffer.from(formatInbox(inbox)).toString();
    expect(parseInbox(text, "file", SHOP.path)).toEqual(inbox);
    expect(salvage(text, "file", SHOP.path)).toEqual(inbox);
  });
  fc.assert(property, SEEDED);
});

test("repair keeps a number, a flag or a status that was typed as loose text", () => {
  const items = [{ n: "4", title: "One", status: "Done ", kind: "REVIEW.", blocking: "true", options: "none" }];
  const [item] = salvage(JSON.stringify({ items }), "file", SHOP.path).items;
  expect(item).toMatchObject({ n: 4, status: "done", kind: "review", blocking: true });
  expect(item).not.toHaveProperty("options");
});

test("a file cut at any byte gives up every whole item, and never half a command", () => {
  const inbox = inboxOf(itemsOf(3, { command: 'rm -r "build dir"/tmp', askers: ASKERS }));
  const text = formatInbox(inbox);
  for (let length = text.indexOf('"items"'); length < text.length; length++) {
    const cut = text.slice(0, length);
    const whole = cut.match(/^ {4}\}/gm)?.length ?? 0;
    const { items, nextN } = salvage(cut, "file", SHOP.path);
    expect({ nextN, items: items.slice(0, whole) }).toEqual({ nextN: 4, items: inbox.items.slice(0, whole) });
    for (const { command } of items) expect([undefined, inbox.items[0].command]).toContain(command);
  }
});

test("whatever is spliced into a file, what salvage keeps can be read", () => {
  const property = fc.property(anyInbox, fc.noBias(fc.nat()), fc.nat(60), awkwardText, (inbox, place, lost, junk) => {
    const text = formatInbox(inbox);
    const at = text.indexOf('"project"') + (place % text.length);
    const saved = salvage(text.slice(0, at) + junk + text.slice(at + lost), "file", SHOP.path);
    expect(parseInbox(formatInbox(saved), "file", SHOP.path)).toEqual(saved);
    expect(saved.items.length).toBeGreaterThanOrEqual(inbox.items.length - 2);
  });
  fc.assert(property, SEEDED);
});

test("folding brings the other list's archive along, once", async () => {
  const fixture = openMemoryInbox({ ...SHOP, aliases: ["old-00000000"] });
  const page = "/inbox/archive/old-00000000/1-25.json";
  fixture.put(formatInbox(inboxOf([{ n: 1, title: "Long ago", ...closedNow() }])), page);
  fixture.put(formatInbox(inboxOf([{ n: 26, title: "Today" }])), "/inbox/old-00000000.json");
  expect(await fixture.type("/inbox history")).toContain("Long ago");
  expect(await fixture.disk.read(page)).toBeUndefined();
});
