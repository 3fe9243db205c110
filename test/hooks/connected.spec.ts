import { expect } from "vitest";
import { projectAt } from "../../src/inbox/project.ts";
import { occurrences } from "../harness/anthropic-model.ts";
import { startClaude } from "../harness/claude.ts";
import { startServer } from "../harness/server.ts";
import { answering, connectionTo, machineIn, PERSON, remoteStore } from "../harness/team.ts";
import { testWith } from "../harness/test.ts";
import { until } from "../harness/until.ts";

const test = testWith("tmux");
const SHOP = projectAt("example.com/acme/shop");
const QUESTION = { title: "Which database for orders?", options: ["Postgres", "SQLite"], blocking: true };

const configured = (options) => ["--settings", JSON.stringify({ pluginConfigs: { "agent-inbox": { options } } })];

test("connected, a flag goes to the server, an outage is shown and stops no prompt, and the answer wakes once", async ({
  world,
}) => {
  const server = await startServer(world);
  const connection = await connectionTo(server);
  const machine = await machineIn(world, connection);
  await machine.cli(["add", "From before"], { env: { AGENT_INBOX_SERVER: "0" } });
  const claude = await startClaude(machine);
  await claude.shows("1 item still open in this machine's own file");
  await claude.flag(QUESTION);
  await claude.shows(/☐ 1 ! decide +Which database for orders\?/);

  await server.stop("SIGKILL");
  expect(await claude.shows(`Cannot reach the inbox at ${server.url}`)).not.toContain("$.http");
  await claude.flag({ title: "Lost?" });
  expect((await claude.model.hears("not confirmed as saved")).news).not.toContain("Flagged");

  await startServer(world, { port: server.port });
  await claude.shows("1 waiting on you");
  await remoteStore(connection).dispatch(SHOP, answering(1, "b: whichever-is-cheaper"), PERSON);
  await claude.model.hears("whichever-is-cheaper");
  await until(() => world.items()[0].askers[0].deliveredAt);
  expect(occurrences((await claude.turn()).all, "whichever-is-cheaper")).toBe(1);
  expect([world.items().length, machine.items().length]).toEqual([1, 1]);
});

test("the plugin's own settings connect it: a click answers as the person, and a trusted sender starts a turn", async ({
  world,
}) => {
  const server = await startServer(world);
  const { url, agentToken, personToken } = await connectionTo(server, { subject: "coder" });
  const tokens = { agent_token: agentToken, person_token: personToken };
  const args = configured({ server_url: url, ...tokens, agent_name: "coder", trusted_senders: "planner, user" });
  const claude = await startClaude(await machineIn(world), { args });
  await claude.flag(QUESTION);
  await claude.click("[b SQLite]");
  expect((await claude.model.hears("chose")).news).toContain("The user chose `SQLite`");

  const letter = { sender: "user", recipient: "coder", subject: "Next", body: "now-the-parser" };
  await server.send("/api/mailbox/msg_send", { token: personToken, body: { args: letter } });
  await claude.model.hears("now-the-parser");
});

test("tokens that were saved for one server never go to another that the plugin's settings name", async ({ world }) => {
  const server = await startServer(world, { env: { AGENT_INBOX_LOG: "debug" } });
  const machine = await machineIn(world, { ...(await connectionTo(server)), url: "http://127.0.0.1:1" });
  const claude = await startClaude(machine, { args: configured({ server_url: server.url }) });
  await claude.shows("Check this plugin's settings");
  expect(server.output.stderr).toBe("");
});
