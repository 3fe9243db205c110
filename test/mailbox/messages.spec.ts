import { sql } from "kysely";
import { expect } from "vitest";
import { DAY, MINUTE } from "../../src/inbox/limits.ts";
import { cleanUp } from "../../src/mailbox/maintenance.ts";
import { onBothDatabases } from "../harness/databases.ts";
import { advanceClock, bodies, mailboxIn, messageArgs } from "./in-process.ts";

onBothDatabases((test) => {
  test("messages come by priority, then oldest first, and each only once", async ({ world }) => {
    const { send, read, call } = await mailboxIn(world);
    for (const body of ["low 1", "normal 1", "high 1", "normal 2", "high 2"]) {
      await send("a", "b", { body, priority: body.split(" ")[0] });
    }
    expect(bodies(await read("b", { peek: true, limit: 2 }))).toEqual(["high 1", "high 2"]);
    expect(bodies(await read("b", { limit: 3 }))).toEqual(["high 1", "high 2", "normal 1"]);
    expect((await call("msg_count", { agent: "b" })).counts).toMatchObject({ pending: 2, acked: 3 });
    expect(bodies(await read("b"))).toEqual(["normal 2", "low 1"]);
    expect(await read("b")).toEqual([]);
  });

  test("any text arrives as it was sent, and arguments may be spelled as models spell them", async ({ world }) => {
    const { send, read } = await mailboxIn(world);
    const body = "\u0001e '; drop table x; --\0\r\n 日本 😀 \ud83d";
    await send("a", "b", { body, priority: "High", ttl_seconds: "60", thread_id: null, attachments: '["a.md"]' });
    await send("a", "b", { body: "😀".repeat(65_536) });
    expect(await read("b", { limit: "1", peek: "false" })).toMatchObject([
      { body, priority: "high", attachments: ["a.md"] },
    ]);
  });

  test("bad input gets one line that names it, and nothing is stored", async ({ world }) => {
    const { send, call } = await mailboxIn(world);
    for (const [fields, refusal] of [
      [{ recipient: "two words" }, /^recipient must be 1 to 256 letters/],
      [{ body: "x".repeat(65_537) }, /^body is longer than 65536 characters/],
      [{ subject: undefined }, /^subject is missing/],
      [{ priority: "urgent" }, /high, normal, low/],
      [{ ttl_seconds: -1 }, /^ttl_seconds must be more than 0/],
      [{ dedup_key: "a\0b" }, /NUL/],
      [{ in_reply_to: "msg-0" }, /no message msg-0/],
      [{ sender: "User" }, /belongs to the person/],
    ]) {
      await expect(send("a", "b", fields)).rejects.toThrow(refusal);
    }
    await expect(call("msg_read_inbox", { agent: "b", limit: 101 })).rejects.toThrow("from 1 to 100");
    expect((await call("msg_activity_feed")).stats.total).toBe(0);
    expect((await call("msg_list_agents")).count).toBe(0);
  });

  test("a dedup_key stops its own sender's repeats, even all at once, and nobody else's", async ({ world }) => {
    const { send, read } = await mailboxIn(world);
    const results = await Promise.all(["a", "a", "a", "c"].map((sender) => send(sender, "b", { dedup_key: "k" })));
    expect(results.filter(({ sent }) => !sent)).toMatchObject([{ reason: "duplicate" }, { reason: "duplicate" }]);
    expect((await read("b")).map(({ sender }) => sender).sort()).toEqual(["a", "c"]);
  });

  test("a message that expired unread can be sent again under its dedup_key", async ({ world }) => {
    const { send, read, call } = await mailboxIn(world);
    await send("a", "b", { dedup_key: "k", ttl_seconds: 1, body: "first" });
    advanceClock(world, MINUTE);
    expect((await send("a", "b", { dedup_key: "k", body: "second" })).sent).toBe(true);
    expect([bodies(await read("b")), bodies((await call("dlq_list")).entries)]).toEqual([["second"], ["first"]]);
  });

  test("a message with a dedup_key arrives once, whether its dead letter is retried first or last", async ({
    world,
  }) => {
    const { send, read, call, mailbox } = await mailboxIn(world);
    const expired = (dedup_key) => send("a", "b", { dedup_key, body: dedup_key, ttl_seconds: 1 });
    const [last, first] = [await expired("last"), await expired("first")];
    advanceClock(world, MINUTE);
    await cleanUp(mailbox);
    const { message_id: new_message_id } = await send("a", "b", { dedup_key: "last", body: "last" });
    expect(await call("dlq_retry", { dlq_id: last.message_id })).toMatchObject({ retried: false, new_message_id });
    expect(await call("dlq_retry", { dlq_id: first.message_id })).toMatchObject({ retried: true });
    expect(await send("a", "b", { dedup_key: "first" })).toMatchObject({ sent: false });
    expect([bodies(await read("b")), (await call("dlq_list")).total]).toEqual([["last", "first"], 0]);
  });

  test("a repeat under a dedup_key is known as one, even when its sender has reached its rate", async ({ world }) => {
    const { send } = (await mailboxIn(world)).as({ sendsPerMinute: 1 });
    await send("a", "b", { dedup_key: "k" });
    expect(await send("a", "b", { dedup_key: "k" })).toMatchObject({ reason: "duplicate" });
  });

  test("a sender is told when nobody has the recipient's name, and the message waits for one", async ({ world }) => {
    const { send, read, call } = await mailboxIn(world);
    expect((await send("a", "plannr")).warning).toContain("Nobody is named plannr");
    const asking = messageArgs("a", "plannr", { timeout_seconds: 0.001 });
    expect((await call("msg_request", asking)).warning).toContain("Nobody is named plannr");
    expect(await read("plannr")).toHaveLength(2);
    for (const name of ["plannr", "user"]) expect((await send("a", name)).warning).toBeUndefined();
  });

  test("beyond 10,000 dead letters, the oldest go", async ({ world }) => {
    const { send, call, mailbox } = await mailboxIn(world);
    await send("a", "b", { ttl_seconds: 1, subject: "Oldest" });
    advanceClock(world, MINUTE);
    await cleanUp(mailbox);
    const same = sql`team, thread_id, sender, recipient, rank, status, require_ack, created_at, expires_at, is_indexed, body`;
    await mailbox.database.write([], (change) =>
      sql`with recursive copies (n) as (select 1 union all select n + 1 from copies where n < 10000)
        insert into mailbox_messages (id, subject, ${same})
        select id || n, 'Later', ${same} from mailbox_messages, copies`.execute(change.sql),
    );
    await cleanUp(mailbox);
    expect(await call("dlq_list", { offset: 9999 })).toMatchObject({ total: 10_000, entries: [{ subject: "Later" }] });
  });

  test("a message that needs an ack comes back until it has one, and to no other live reader", async ({ world }) => {
    const { send, as } = await mailboxIn(world);
    const [first, second] = ["1", "2"].map((id) => as({ connection: { id, names: new Set() } }));
    const { message_id } = await send("a", "b", { require_ack: true });
    for (const _ of [1, 2]) expect(await first.read("b")).toMatchObject([{ status: "delivered", require_ack: true }]);
    expect(await second.read("b")).toEqual([]);
    advanceClock(world, 2 * MINUTE);
    expect(await second.read("b")).toHaveLength(1);
    await expect(second.call("msg_ack", { agent: "b", message_ids: [message_id, "nope"] })).rejects.toThrow(
      "no message",
    );
    await expect(second.call("msg_ack", { agent: "a", message_ids: message_id })).rejects.toThrow("Only b");
    expect(await second.read("b")).toHaveLength(1);
    for (const _ of [1, 2]) await second.call("msg_ack", { agent: "b", message_ids: [message_id] });
    expect(await second.read("b")).toEqual([]);
  });

  test("only its sender can withdraw a message, and only until it is acked", async ({ world }) => {
    const { send, read, call } = await mailboxIn(world);
    const [gone, kept] = [await send("a", "b", { body: "gone" }), await send("a", "b", { body: "kept" })];
    await expect(call("msg_cancel", { ...gone, sender: "b" })).rejects.toThrow("Only a");
    await call("msg_cancel", { ...gone, sender: "a" });
    expect(bodies(await read("b"))).toEqual(["kept"]);
    await expect(call("msg_cancel", { ...kept, sender: "a" })).rejects.toThrow("already acked");
  });

  test("a message expires on the second, becomes a dead letter, and can be sent again once", async ({ world }) => {
    const { send, read, call } = await mailboxIn(world);
    const { thread_id } = await send("a", "b", { ttl_seconds: 60, priority: "high" });
    await send("a", "b", { ttl_seconds: 60, body: "other" });
    advanceClock(world, MINUTE);
    expect(await read("b")).toEqual([]);
    expect((await call("msg_count", { agent: "b" })).counts).toMatchObject({ pending: 0, expired: 2 });
    const { total, entries } = await call("dlq_list", { offset: 1 });
    expect({ total, entries }).toMatchObject({ total: 2, entries: [{ reason: "expired", ...messageArgs("a", "b") }] });
    const retries = await Promise.allSettled([1, 2].map(() => call("dlq_retry", { dlq_id: entries[0].id })));
    expect(retries.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect(await call("dlq_purge")).toEqual({ purged: true, removed: 1 });
    expect(await read("b")).toMatchObject([{ body: "All well", priority: "high", thread_id }]);
  });

  test("acked messages go after 30 days, and dead letters stay", async ({ world }) => {
    const { send, read, call, mailbox } = await mailboxIn(world);
    await send("a", "b");
    await send("a", "c");
    await read("b");
    for (const [days, left] of [
      [29, 2],
      [2, 1],
    ]) {
      advanceClock(world, days * DAY);
      await cleanUp(mailbox);
      expect((await call("msg_search", { query: "well" })).count).toBe(left);
    }
    expect((await call("dlq_list")).entries).toMatchObject([{ recipient: "c" }]);
  });

  test("a full mailbox refuses a message, dead-letters a broadcast's, and has room once it is read", async ({
    world,
  }) => {
    const { send, read, call, mailbox } = await mailboxIn(world);
    for (const name of ["a", "b", "c"]) await call("agent_register", { name });
    await send("a", "b");
    await mailbox.database.write([], async (change) => {
      const same = sql`team, thread_id, sender, recipient, rank, status, require_ack, created_at, expires_at,
        is_indexed, subject, body`;
      await sql`with recursive copies (n) as (select 1 union all select n + 1 from copies where n < 4998)
        insert into mailbox_messages (id, ${same})
        select id || n, ${same} from mailbox_messages, copies`.execute(change.sql);
      await change.sql.updateTable("mailbox_boxes").set({ load: 4999 }).execute();
    });
    await send("a", "b");
    await expect(send("a", "b")).rejects.toThrow("b has 5000 messages outstanding");
    expect(await call("msg_broadcast", messageArgs("a"))).toMatchObject({ recipients: 1, dead_lettered: ["b"] });
    expect((await call("dlq_list")).entries).toMatchObject([{ recipient: "b", reason: "mailbox full" }]);
    await read("b", { limit: 1 });
    await send("a", "b");
    await expect(send("a", "b")).rejects.toThrow("outstanding");
  });

  test("a broadcast reaches 200 agents, and with more it reaches none", async ({ world }) => {
    const { call } = await mailboxIn(world);
    for (let n = 0; n <= 200; n++) await call("agent_register", { name: `agent-${n}` });
    expect(new Set((await call("msg_broadcast", messageArgs("agent-0"))).message_ids).size).toBe(200);
    await expect(call("msg_broadcast", messageArgs("outsider"))).rejects.toThrow(
      "200 agents at most, and there are 201",
    );
    expect((await call("msg_activity_feed")).stats).toMatchObject({ total: 200, pending: 200 });
  });

  test("agents that have gone never stop a broadcast, and their names go after 30 days", async ({ world }) => {
    const { call, mailbox } = await mailboxIn(world);
    for (let n = 0; n < 200; n++) await call("agent_register", { name: `gone-${n}` });
    advanceClock(world, 2 * DAY);
    await call("agent_register", { name: "b" });
    expect(await call("msg_broadcast", messageArgs("a"))).toMatchObject({ recipients: 1, left_out: 200 });
    advanceClock(world, 29 * DAY);
    await cleanUp(mailbox);
    expect((await call("msg_list_agents")).agents.map(({ name }) => name).sort()).toEqual(["a", "b"]);
    expect(await call("msg_broadcast", messageArgs("a"))).toMatchObject({ recipients: 1, left_out: undefined });
  });

  test("a read that would be too big for a client leaves the rest for the next", async ({ world }) => {
    const { send, read } = await mailboxIn(world);
    for (let n = 0; n < 20; n++) await send("a", "b", { body: "x".repeat(65_536) });
    expect([(await read("b", { limit: 100 })).length, (await read("b", { limit: 100 })).length]).toEqual([15, 5]);
  });

  test("a sender over its rate is told how long to wait", async ({ world }) => {
    const { send } = (await mailboxIn(world)).as({ sendsPerMinute: 2 });
    for (const sender of ["a", "a", "c"]) await send(sender, "b");
    await expect(send("a", "b")).rejects.toThrow(/2 messages a minute. Send again in \d+ s/);
    advanceClock(world, MINUTE);
    expect((await send("a", "b")).sent).toBe(true);
  });

  test("threads are listed by their latest message, and a reply joins the thread that it answers", async ({
    world,
  }) => {
    const { send, call } = await mailboxIn(world);
    const first = await send("a", "b", { subject: "First" });
    for (let n = 0; n < 9; n++) await send("c", "a", { subject: "Second", thread_id: "chatter" });
    await send("b", "a", { in_reply_to: first.message_id });
    for (let n = 0; n < 9; n++) await send("a", "c", { thread_id: "chatter" });
    expect((await call("msg_list_threads", { agent: "a", limit: 2 })).threads).toMatchObject([
      { id: "chatter", subject: "Second", message_count: 18, unread: 9 },
      { id: first.thread_id, subject: "First", participants: ["a", "b"], message_count: 2, unread: 1 },
    ]);
    expect((await call("msg_list_threads", { agent: "a", offset: 1 })).threads).toMatchObject([{ subject: "First" }]);
  });

  test("a message is counted, and its thread listed, whatever its priority and status", async ({ world }) => {
    const { send, read, call, mailbox } = await mailboxIn(world);
    await send("a", "b", { subject: "acked", priority: "high", ttl_seconds: 60 });
    await send("a", "b", { subject: "delivered", priority: "low", require_ack: true });
    await read("b");
    await send("a", "b", { subject: "expired", ttl_seconds: 1 });
    const { message_id } = await send("a", "b", { subject: "cancelled", ttl_seconds: 60 });
    await call("msg_cancel", { sender: "a", message_id });
    await send("a", "b", { subject: "pending" });
    advanceClock(world, MINUTE);
    const counts = { pending: 1, cancelled: 1, expired: 1, delivered: 1, acked: 1 };
    for (const _ of ["before the expiry is written down", "and after"]) {
      expect((await call("msg_count", { agent: "b" })).counts).toEqual(counts);
      const { threads } = await call("msg_list_threads", { agent: "b" });
      expect(threads.map(({ subject }) => subject)).toEqual(Object.keys(counts));
      await cleanUp(mailbox);
    }
  });

  test("a team sees nothing of another, and a bound visitor nothing of other agents' mail", async ({ world }) => {
    const { send, call, as } = await mailboxIn(world);
    const { message_id } = await send("a", "b", { ttl_seconds: 1, dedup_key: "k" });
    const { task_id } = await call("a2a_submit_task", { from_agent: "b", to_agent: "a", message: "Do" });
    await call("resource_acquire", { resource_id: "deploy", agent: "a" });
    advanceClock(world, MINUTE);
    const [team, bound] = [as({ team: "other" }), as({ boundTo: "c" })];
    for (const visitor of [team, bound]) {
      expect((await visitor.call("msg_search", { query: "well" })).count).toBe(0);
      expect((await visitor.call("msg_activity_feed")).activity).toEqual([]);
      expect((await visitor.call("dlq_purge")).removed).toBe(0);
      await expect(visitor.call("dlq_retry", { dlq_id: message_id })).rejects.toThrow("no dead letter");
      await expect(visitor.call("a2a_cancel_task", { task_id })).rejects.toThrow("no task");
    }
    for (const tool of ["msg_read_inbox", "msg_count", "msg_list_threads", "a2a_list_tasks", "msg_search"]) {
      await expect(bound.call(tool, { agent: "b", peek: true })).rejects.toThrow("bound to c");
    }
    await expect(bound.send("a", "b")).rejects.toThrow("bound to c");
    expect((await team.call("msg_list_agents")).count).toBe(0);
    expect((await team.call("resource_acquire", { resource_id: "deploy", agent: "z" })).acquired).toBe(true);
    expect((await team.send("a", "b", { dedup_key: "k" })).sent).toBe(true);
    expect((await call("dlq_list")).total).toBe(1);
  });
});
