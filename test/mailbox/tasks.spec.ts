import { expect } from "vitest";
import { MINUTE } from "../../src/inbox/limits.ts";
import { onBothDatabases } from "../harness/databases.ts";
import { advanceClock, mailboxIn } from "./in-process.ts";

async function withTask(world) {
  const visitor = await mailboxIn(world);
  await visitor.call("agent_register", { name: "worker" });
  const submitted = { from_agent: "boss", to_agent: "worker", message: "Review it", metadata: { pr: "14" } };
  const { task_id } = await visitor.call("a2a_submit_task", submitted);
  const respond = (message, status, as = visitor) => as.call("a2a_respond_task", { task_id, message, status });
  return {
    ...visitor,
    task_id,
    respond,
    get: async (more) => (await visitor.call("a2a_get_task", { task_id, ...more })).task,
  };
}

onBothDatabases((test) => {
  test("finished tasks never hide an open one, and the rest can be paged", async ({ world }) => {
    const { call } = await mailboxIn(world);
    await call("agent_register", { name: "b" });
    const submit = async () =>
      (await call("a2a_submit_task", { from_agent: "a", to_agent: "b", message: "Do" })).task_id;
    const ids = [await submit(), await submit(), await submit(), await submit()];
    for (const task_id of ids.slice(1)) await call("a2a_respond_task", { task_id, message: "Done" });
    const [first, second] = await Promise.all(
      [0, 2].map((offset) => call("a2a_list_tasks", { agent: "b", limit: 2, offset })),
    );
    expect(first).toMatchObject({ count: 2, total: 4, open: 1, tasks: [{ id: ids[0] }, { status: "completed" }] });
    expect([...first.tasks, ...second.tasks].map(({ id }) => id).sort()).toEqual(ids.sort());
  });

  test("a task or a report that is repeated under its dedup_key is stored once", async ({ world }) => {
    const { call } = await mailboxIn(world);
    await call("agent_register", { name: "b" });
    const task = { from_agent: "a", to_agent: "b", message: "Do", dedup_key: "1" };
    const [{ task_id }, repeat] = await Promise.all([1, 2].map(() => call("a2a_submit_task", task)));
    expect(repeat.task_id).toBe(task_id);
    for (const _ of [1, 2]) {
      const report = await call("a2a_respond_task", { task_id, message: "Done", dedup_key: "2" });
      expect(report).toMatchObject({ status: "completed", messages_count: 2 });
    }
  });

  test("a submitted task can be completed at once", async ({ world }) => {
    const { respond, get } = await withTask(world);
    expect(await respond("Fine")).toMatchObject({
      status: "completed",
      messages_count: 2,
      artifacts_count: 1,
    });
    expect(await get()).toMatchObject({
      metadata: { pr: "14" },
      artifacts: [{ parts: [{ type: "text", text: "Fine" }] }],
    });
  });

  test("a task goes back and forth for input, and only its assignee can end it", async ({ world }) => {
    const { respond, get, as, call } = await withTask(world);
    const [boss, worker] = ["boss", "worker"].map((boundTo) => as({ boundTo }));
    await respond("Which branch?", "input-required", worker);
    await expect(respond("Done", "completed", boss)).rejects.toThrow("Only worker");
    await respond("main", "working", boss);
    await respond("It does not build", "failed", worker);
    expect((await get()).messages.map(({ role }) => role)).toEqual(["user", "agent", "user", "agent"]);
    expect((await call("a2a_list_tasks", { agent: "boss", role: "from" })).tasks).toMatchObject([{ status: "failed" }]);
    expect((await call("a2a_list_tasks", { agent: "boss" })).count).toBe(0);
  });

  test("a task ends once, and a refused change leaves no trace", async ({ world }) => {
    const { respond, get, call, task_id } = await withTask(world);
    const endings = await Promise.allSettled([respond("One"), respond("Two"), respond("Three", "failed")]);
    expect(endings.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
    await expect(call("a2a_cancel_task", { task_id })).rejects.toThrow(/already \w+ and cannot change/);
    const { messages, artifacts } = await get();
    expect([messages.length, artifacts.length]).toEqual([2, 1]);
  });

  test("a task for a name that nobody has is refused, with the names that there are", async ({ world }) => {
    const { call } = await withTask(world);
    const typo = call("a2a_submit_task", { from_agent: "boss", to_agent: "wroker", message: "Do" });
    await expect(typo).rejects.toThrow("one of: boss, worker");
  });

  test("a requester over its rate is told how long to wait, and can still end its tasks", async ({ world }) => {
    const { as, task_id } = await withTask(world);
    const { call } = as({ sendsPerMinute: 2 });
    const submit = (from_agent) => call("a2a_submit_task", { from_agent, to_agent: "worker", message: "More" });
    const outcomes = await Promise.allSettled(["boss", "boss", "boss", "other"].map(submit));
    const refusal = expect.stringMatching(/boss may send 2 tasks a minute. Send again in \d+ s/);
    expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual([refusal, refusal]);
    advanceClock(world, MINUTE);
    await call("a2a_cancel_task", { task_id });
    for (const _ of [1, 2]) expect((await submit("boss")).submitted).toBe(true);
  });

  test("an agent with 5,000 open tasks is given no more until one ends", async ({ world }) => {
    const { call, respond, mailbox } = await withTask(world);
    const row = await mailbox.database.read.selectFrom("mailbox_tasks").selectAll().executeTakeFirst();
    await mailbox.database.write([], async ({ sql }) => {
      for (const status of ["working", "input-required"]) {
        const rows = Array.from({ length: 2499 }, (_, n) => ({ ...row, status, id: `task-${status}-${n}` }));
        await sql.insertInto("mailbox_tasks").values(rows).execute();
      }
    });
    const submit = (from_agent, to_agent = "worker") =>
      call("a2a_submit_task", { from_agent, to_agent, message: "Go" });
    const outcomes = await Promise.allSettled([submit("a"), submit("b"), submit("worker", "boss")]);
    expect(outcomes.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
      expect.stringContaining("worker has 5000 tasks open"),
    ]);
    await respond("Done");
    expect((await submit("b")).submitted).toBe(true);
  });

  test("waiting for a task ends when it changes", async ({ world }) => {
    const { get, call, task_id } = await withTask(world);
    const waiting = get({ wait_seconds: 300 });
    await call("a2a_cancel_task", { task_id });
    expect((await waiting).status).toBe("canceled");
  });

  test("shared leases keep an exclusive one out, a renewal keeps its fence, and fences only grow", async ({
    world,
  }) => {
    const { call } = await mailboxIn(world);
    const resource_id = "deploy";
    const acquire = (agent, lease_type, ttl_seconds = 60) =>
      call("resource_acquire", { resource_id, agent, lease_type, ttl_seconds });
    const [a, b] = [await acquire("a", "shared"), await acquire("b", "shared")];
    expect(await acquire("a", "exclusive")).toMatchObject({ acquired: false, holder: { agent_id: "b" } });
    expect((await call("resource_release", { resource_id, agent: "c" })).released).toBe(false);
    expect((await acquire("b", "shared", 120)).fence).toBe(b.fence);
    advanceClock(world, MINUTE);
    expect(await call("resource_check", { resource_id })).toMatchObject({ held: true, lease: { agent_id: "b" } });
    expect((await call("resource_release", { resource_id, agent: "b" })).released).toBe(true);
    expect(await call("resource_check", { resource_id })).toMatchObject({ held: false, lease: null });
    expect(b.fence).toBeGreaterThan(a.fence);
    expect((await acquire("a", "exclusive")).fence).toBeGreaterThan(b.fence);
  });
});
