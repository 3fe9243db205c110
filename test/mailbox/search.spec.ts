import fc from "fast-check";
import { expect } from "vitest";
import { indexNextBatch } from "../../src/mailbox/search-index.ts";
import { onBothDatabases } from "../harness/databases.ts";
import { bodies, mailboxIn } from "./in-process.ts";

const TEXTS = [
  "100% done",
  "1000 done",
  "a_b",
  "axb",
  "ÜBER Straße",
  "ΟΔΟΣ",
  "数据库迁移",
  "İstanbul",
  'say "OR" NEAR(x)',
  "cafe\u0301",
  "Ready — 準備",
  "nul\0TAB\tstop",
];

onBothDatabases((test) => {
  for (const state of ["fresh", "indexed", "encrypted"]) {
    test(`a search of ${state} messages takes its query literally, in any case and script`, async ({ world }) => {
      const { send, call, mailbox } = await mailboxIn(
        world,
        state === "encrypted" ? { MAILBOX_ENCRYPTION_KEY: "k" } : {},
      );
      for (const body of TEXTS) await send("a", "b", { subject: "-", body });
      if (state === "indexed") expect(await indexNextBatch(mailbox)).toBe(true);
      const wanted = {
        "%": 0,
        "0% d": 0,
        _: 2,
        XB: 3,
        über: 4,
        ü: 4,
        STRASSE: 4,
        οδοσ: 5,
        迁移: 6,
        istanbul: 7,
        '"or" near(': 8,
        café: 9,
        "ready — 準": 10,
        "tab\tstop": 11,
      };
      for (const [query, index] of Object.entries(wanted)) {
        expect(bodies((await call("msg_search", { query })).messages), query).toEqual([TEXTS[index]]);
      }
    });
  }

  test("setting a key leaves no text that awaited indexing in the clear", async ({ world }) => {
    await (await mailboxIn(world)).send("a", "b", { body: "ÜBER Zanzibar" });
    const { read } = (await mailboxIn(world, { MAILBOX_ENCRYPTION_KEY: "k" })).mailbox.database;
    expect(JSON.stringify(await read.selectFrom("mailbox_messages").selectAll().execute())).not.toMatch(/zanzibar/i);
  });

  test("every page of a search is what reading all the messages would give", async ({ world }) => {
    const { send, call, mailbox } = await mailboxIn(world);
    const text = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(..."abAé%!_ "), minLength, maxLength });
    const sent = [];
    for (const [n, body] of fc.sample(text(1, 30), { numRuns: 120, seed: 1 }).entries()) {
      sent.unshift({ body: `${body}.`, recipient: `to-${n % 3}` });
      await send("a", sent[0].recipient, { subject: "-", body: sent[0].body });
      if (n === 40 || n === 80) await indexNextBatch(mailbox);
    }
    const searches = fc.record({
      query: text(1, 5).filter((query) => query.trim()),
      agent: fc.constantFrom(undefined, "to-1"),
      limit: fc.integer({ min: 1, max: 30 }),
      offset: fc.nat(12),
    });
    async function agrees({ query, agent, limit, offset }) {
      const all = sent.filter(
        (each) => each.body.toLowerCase().includes(query.toLowerCase()) && (agent ?? each.recipient) === each.recipient,
      );
      const { messages } = await call("msg_search", { query, agent, limit, offset });
      expect(bodies(messages)).toEqual(bodies(all.slice(offset, offset + limit)));
    }
    await fc.assert(fc.asyncProperty(searches, agrees), { seed: 1 });
  });
});
