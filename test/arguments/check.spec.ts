import { expect } from "vitest";
import { startMailbox } from "../harness/mailbox.ts";
import { callTool } from "../harness/remote-mcp.ts";
import { startServer } from "../harness/server.ts";
import { test } from "../harness/test.ts";
import { messageArgs } from "../mailbox/in-process.ts";

test("a model is told of an argument that the mailbox ignores, and a send with leaked markup is refused", async ({
  world,
}) => {
  const { attempt } = await startMailbox(world);
  expect(await attempt("msg_send", messageArgs("a", "b"))).not.toHaveProperty("argument_warning");
  expect(await attempt("msg_send", messageArgs("a", "b", { urgent: true }))).toMatchObject({
    sent: true,
    argument_warning: expect.stringMatching(/ignored: `urgent`.*priority/),
  });
  const body = 'Stop</body><parameter name="priority">high';
  expect((await attempt("msg_send", messageArgs("a", "b", { body }))).error).toContain("markup of a tool call");

  const { stdout } = await world.cli(["mailbox", "call", "msg_count", '{"agent": "b", "status": "acked"}']);
  expect(JSON.parse(stdout)).toMatchObject({
    counts: { pending: 2 },
    argument_warning: expect.stringContaining("status"),
  });
});

test("the server's mailbox, source and webhook tools name an unknown argument inside their JSON result", async ({
  world,
}) => {
  const server = await startServer(world);
  const { secret } = await server.token();
  for (const name of ["msg_list_agents", "list_tasks", "webhook_list"]) {
    const { content, structuredContent } = (await callTool(server, secret, name, { colour: "red" })).reply.result;
    expect(structuredContent.argument_warning).toContain("`colour`");
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  }
});
