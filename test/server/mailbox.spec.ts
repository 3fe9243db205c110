import { expect } from "vitest";
import { startMailbox } from "../harness/mailbox.ts";
import { send, startServer } from "../harness/server.ts";
import { test } from "../harness/test.ts";
import { until } from "../harness/until.ts";
import { mailboxIn } from "../mailbox/in-process.ts";

test("with no agent running, the server turns answers into replies and indexes them", async ({ world }) => {
  const { send, dispatch, mailbox } = await mailboxIn(world);
  await send("planner", "user");
  const server = await startServer(world);
  await dispatch({ type: "close", numbers: [1], status: "done", words: "after lunch" });
  const replies = mailbox.database.read.selectFrom("mailbox_messages").selectAll().where("sender", "=", "user");
  expect(await until(() => replies.where("is_indexed", "=", 1).executeTakeFirst())).toMatchObject({
    recipient: "planner",
    body: "after lunch",
  });
  expect([await server.stop(), server.output.stderr]).toEqual([0, ""]);
});

test("a mailbox whose key is missing is reported, and the inbox is served all the same", async ({ world }) => {
  await mailboxIn(world, { MAILBOX_ENCRYPTION_KEY: "k" });
  const server = await startServer(world);
  await until(() => server.output.stderr.includes("Set MAILBOX_ENCRYPTION_KEY"));
  expect((await server.send("/api/projects", { token: (await server.token()).secret })).status).toBe(200);
});

test("MAILBOX_TRANSPORT=both serves at MAILBOX_PORT for as long as the client stays", async ({ world }) => {
  const { url, port, stop } = await startServer(world);
  const env = { MAILBOX_TRANSPORT: "both", MAILBOX_PORT: `${port}` };
  const second = await startMailbox(world, { env });
  expect(await second.call("msg_list_agents")).toMatchObject({ count: 0 });
  expect(await second.end()).toBe(0);
  await stop();

  const first = await startMailbox(world, { env });
  await until(() => send(`${url}/healthz`).catch(() => undefined));
  expect((await send(`${url}/api/mailbox`)).status).toBe(401);
  expect(await first.call("msg_list_agents")).toMatchObject({ count: 0 });
  expect(await first.end()).toBe(0);
});

test("MAILBOX_TRANSPORT=http is the server, another word is refused, and the inbox's tools ignore it", async ({
  world,
}) => {
  const { port } = await startServer(world);
  const mcp = (transport, ...args) =>
    world.cli(["mcp", ...args], { env: { MAILBOX_TRANSPORT: transport, MAILBOX_PORT: `${port}` } });
  expect((await mcp("HTTP", "--tools", "mailbox")).stderr).toContain(`Port ${port} is taken`);
  expect((await mcp("sse", "--tools", "mailbox")).stderr).toContain("stdio, http or both");
  expect(await mcp("http")).toMatchObject({ code: 0, stderr: "" });
});
