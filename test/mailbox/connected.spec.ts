import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect } from "vitest";
import { startServer } from "../harness/server.ts";
import { connectionTo, machineIn } from "../harness/team.ts";
import { openTerminal } from "../harness/terminal.ts";
import { testWith } from "../harness/test.ts";
import { until } from "../harness/until.ts";
import { LAUNCHER } from "../harness/world.ts";

const test = testWith("tmux");

async function twoMachines(world, env = {}) {
  const server = await startServer(world, { env });
  const machine = async (subject) => machineIn(world, await connectionTo(server, { subject }));
  return { server, planner: await machine("planner"), coder: await machine("coder") };
}

async function agentOn({ project: cwd, env, onEnd }, args = [], more = {}) {
  const client = new Client({ name: "host", version: "1" });
  const command = { command: process.execPath, args: [LAUNCHER, "mcp", "--tools", "mailbox", ...args] };
  const notices = [];
  client.fallbackNotificationHandler = async ({ params }) => void notices.push(params.content);
  await client.connect(new StdioClientTransport({ ...command, cwd, env: { ...env, ...more } }));
  onEnd(() => client.close());
  return { notices, call: async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent };
}

test("a message from one machine's command ends a wait in another's stdio server, until the server is away", async ({
  world,
}) => {
  const { server, planner, coder } = await twoMachines(world);
  const { call } = await agentOn(coder);
  const waiting = call("msg_read_inbox", { agent: "coder", wait_seconds: 200 });
  await planner.cli(["mailbox", "send", "coder", "Start on the parser"]);
  expect((await waiting).messages).toMatchObject([{ sender: "planner", body: "Start on the parser" }]);
  expect(await call("msg_read_inbox", { agent: "planner" })).toMatchObject({ code: "forbidden" });

  await call("msg_send", { sender: "coder", recipient: "user", subject: "Which grammar?", body: "PEG or LR" });
  expect((await planner.cli(["list"])).stdout).toContain("Which grammar?");

  await server.stop();
  expect(await call("msg_read_inbox", { agent: "coder" })).toMatchObject({ code: "unavailable" });
  expect(await planner.cli(["mailbox", "agents"])).toMatchObject({ code: 1, stdout: "" });
});

test("at a terminal the command speaks as the person, and sees the whole team's tasks, leases and threads", async ({
  world,
}) => {
  const { planner, coder } = await twoMachines(world);
  await coder.cli(["mailbox", "call", "resource_acquire", '{"agent":"coder","resource_id":"parser.ts"}']);
  await planner.cli(["mailbox", "delegate", "coder", "Write the parser"]);
  const mailbox = `"${process.execPath}" "${LAUNCHER}" mailbox`;
  const script = `${mailbox} show $(${mailbox} send coder Well done | cut -d' ' -f2); ${mailbox} tasks; ${mailbox} leases; ${mailbox} activity -f`;
  const terminal = await openTerminal(planner, ["sh", "-c", script]);
  await terminal.shows(/user → coder.*│ Well done.*planner → coder.*parser\.ts · coder.*user → coder/s);
});

test("an agent with a token of its own has its own name, hears of trusted arrivals, and keeps to the send rate", async ({
  world,
}) => {
  const { server, planner, coder } = await twoMachines(world, { AGENT_INBOX_SEND_RATE: "1" });
  const { secret } = await server.token(["read", "write"], { subject: "reviewer" });
  const env = { AGENT_INBOX_MAILBOX_TOKEN: secret, AGENT_INBOX_TRUSTED: "planner" };
  const { notices } = await agentOn(coder, ["--agent", "reviewer", "--channel"], env);
  await planner.cli(["mailbox", "send", "reviewer", "Look at the parser"]);
  expect(await until(() => notices[0])).toContain("Look at the parser");
  expect((await planner.cli(["mailbox", "send", "reviewer", "Again"])).stderr).toContain("a minute");
});

test("a server's refusal names a command at a terminal, a part of the page in the page, and a tool to an agent", async ({
  world,
}) => {
  const { server, planner } = await twoMachines(world);
  const command = ["sh", "-c", '"$@"; cat', "sh", process.execPath, LAUNCHER, "mailbox", "retry", "msg-1"];
  await (await openTerminal(planner, command, { columns: 160 })).shows("`agent-inbox mailbox dead`");
  expect((await planner.cli(["mailbox", "cancel", "task-1"])).stderr).toContain("`agent-inbox mailbox tasks`");
  const { call } = await agentOn(planner);
  await call("agent_register", { name: "planner" });
  expect((await call("dlq_retry", { dlq_id: "msg-1" })).error).toContain("dlq_list");

  const { secret: token } = await server.token(["person"]);
  const refusal = async (path, body) => (await server.send(`/api/${path}`, { token, body })).body.message;
  const task = (to_agent) => ({ args: { from_agent: "user", to_agent, message: "Go" } });
  expect(await refusal("mailbox/dlq_retry", { args: { dlq_id: "msg-1" } })).toContain("Dead letters");
  expect(await refusal("mailbox/a2a_submit_task", task("nobody"))).toContain("mailbox first. Or pick one of: planner");
  expect(await refusal("mailbox/a2a_submit_task", task("two words"))).toMatch(/^The agent's name must be/);
  expect(await refusal("threads/thr-1")).toContain("Conversations");
  expect(await refusal("tasks/task-1")).toContain("Tasks");
});
