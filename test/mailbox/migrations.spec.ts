import { expect } from "vitest";
import { MAILBOX } from "../../src/mailbox/schema.ts";
import { onBothDatabases, storageIn } from "../harness/databases.ts";
import { bodies, mailboxIn } from "./in-process.ts";

const AS_OF_0_2_0 = { ...MAILBOX, migrations: MAILBOX.migrations.slice(0, 3) };

onBothDatabases((test) => {
  test("what 0.2.0 stored keeps its meaning: A2A tasks, a question's project, and text that awaits indexing", async ({
    world,
  }) => {
    const old = await storageIn(world).use(AS_OF_0_2_0);
    const [team, created_at] = ["local", Date.now()];
    const firstEntries = { a2a: "part-1", imported: undefined, tool: `part-${"0a".repeat(13)}f` };
    await old.write([], async ({ sql }) => {
      const insert = (table, row) =>
        sql
          .insertInto(table)
          .values({ team, ...row })
          .execute();
      for (const [id, entry] of Object.entries(firstEntries)) {
        const task = { from_agent: "a", to_agent: "user", status: "submitted", metadata: "{}", updated_at: created_at };
        await insert("mailbox_tasks", { ...task, id, created_at });
        for (const entryId of entry ? [entry, "later"] : []) {
          await insert("mailbox_task_entries", { task_id: id, id: entryId, kind: "user", content: "{}", created_at });
        }
      }
      const flags = {
        rank: 1,
        status: "pending",
        require_ack: 0,
        is_indexed: 0,
        created_at,
        expires_at: 2 * created_at,
      };
      await insert("mailbox_messages", {
        ...flags,
        id: "msg",
        thread_id: "thr",
        sender: "a",
        recipient: "user",
        subject: "-",
        body: "STRAßE",
      });
      await insert("mailbox_questions", { id: "1", asker: "a", message_id: "msg", ask: "the project", list: "-" });
    });

    const { mailbox, call } = await mailboxIn(world);
    const { read } = mailbox.database;
    expect(await read.selectFrom("mailbox_tasks").select("id").where("came_by_a2a", "=", 1).execute()).toEqual([
      { id: "a2a" },
    ]);
    expect(await read.selectFrom("mailbox_messages").select("location").execute()).toEqual([
      { location: "the project" },
    ]);
    expect(bodies((await call("msg_search", { query: "strasse" })).messages)).toEqual(["STRAßE"]);
  });
});
