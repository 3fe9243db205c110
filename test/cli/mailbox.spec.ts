import { spawn } from "node:child_process";
import { createCipheriv, pbkdf2Sync } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { expect } from "vitest";
import { onBothDatabases } from "../harness/databases.ts";
import { openTerminal } from "../harness/terminal.ts";
import { test, testWith } from "../harness/test.ts";
import { LAUNCHER, REPOSITORY } from "../harness/world.ts";
import { bodies, mailboxIn } from "../mailbox/in-process.ts";

const mailbox = (world, args, options) => world.cli(["mailbox", ...args], options);
/** The shell stays, because tmux scrolls a pane whose program has ended. */
const atTerminal = (world, ...args) =>
  openTerminal(world, ["sh", "-c", '"$@"; cat', "sh", process.execPath, LAUNCHER, "mailbox", ...args], {
    columns: 160,
  });

testWith("tmux")("the person sends and delegates as user, and sees it happen live", async ({ world }) => {
  const { call, read } = await mailboxIn(world);
  await call("agent_register", { name: "worker" });
  const live = await atTerminal(world, "activity", "--follow");
  await (await atTerminal(world, "send", "worker", "use", "the", "cache")).shows("Sent msg-");
  await (await atTerminal(world, "delegate", "worker", "Upgrade it")).shows("Gave task-");
  await live.shows(/user → worker · pending .* use the cache\ntask-\w+ · user → worker · submitted/);
  expect(await read("worker")).toMatchObject([{ sender: "user", body: "use the cache" }]);
});

test("neither a script nor an agent can send as user", async ({ world }) => {
  const asAgent = { env: { CLAUDECODE: "1" } };
  expect((await mailbox(world, ["send", "b", "hi", "--from", "user"])).stderr).toContain("belongs to the person");
  expect((await mailbox(world, ["send", "b", "hi"], asAgent)).stderr).toContain("--from");
  expect((await mailbox(world, ["send", "b", "-"], { input: "one\ntwo\n" })).stdout).toContain("Nobody is named b.");
  const { stdout } = await mailbox(world, ["call", "msg_read_inbox", '{"agent":"b"}'], asAgent);
  expect(JSON.parse(stdout).messages).toMatchObject([{ sender: "script", subject: "one", body: "one\ntwo" }]);
});

test("endless input is refused at once, and nothing is sent", async ({ world }) => {
  const { code, stderr } = await world.run([
    "sh",
    "-c",
    'yes | "$@"',
    "sh",
    process.execPath,
    LAUNCHER,
    "mailbox",
    "send",
    "b",
    "-",
  ]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("put this in a file")]);
  expect(await (await mailboxIn(world)).read("b")).toEqual([]);
});

test.skipIf(process.platform !== "linux")(
  "a writer that was stopped is named, and the others go on once it ends",
  async ({ world }) => {
    const {
      mailbox: { database },
    } = await mailboxIn(world);
    const script = `new (require("libsql"))(process.argv[1]).exec("begin immediate"); console.log(); process.kill(process.pid, "SIGSTOP")`;
    const writer = spawn(process.execPath, ["-e", script, database.location], { cwd: REPOSITORY });
    world.onEnd(() => writer.kill("SIGKILL"));
    await once(writer.stdout, "data");
    expect((await mailbox(world, ["send", "b", "hi"])).stderr).toContain(`kill -CONT ${writer.pid}`);
    writer.kill("SIGKILL");
    expect((await mailbox(world, ["send", "b", "hi"])).code).toBe(0);
  },
);

test("a list that is cut short says how to see the rest", async ({ world }) => {
  const { call, send } = await mailboxIn(world);
  for (const message of ["One", "Two"]) {
    await send("b", "c");
    await send("b", "c", { ttl_seconds: 0.001 });
    await call("a2a_submit_task", { from_agent: "a", to_agent: "b", message });
  }
  const shown = async (...args) => (await mailbox(world, [...args, "--limit", "1"])).stdout;
  for (const verb of ["tasks", "dead"]) {
    const [first, second] = await Promise.all([shown(verb), shown(verb, "--offset", "1")]);
    expect(first).toContain("add --offset 1");
    expect(second).toMatch(/^\w+-\w+ .*\n$/);
    expect(first).not.toContain(second);
  }
  expect(await shown("read", "c")).toContain("and 1 more");
});

test("looking fetches nothing, and shows no control code", async ({ world }) => {
  const { send, read } = await mailboxIn(world);
  const { message_id } = await send("a", "b", { subject: "\x1b[2JHi", body: "\x1b]0;title\x07line\nmsg-1 · user → b" });
  for (const args of [
    ["read", "b"],
    ["show", message_id],
  ]) {
    expect((await mailbox(world, args)).stdout).toMatch(
      /^msg-\w+ · a → b · pending · .* · Hi\n {2}│ line\n {2}│ msg-1 · user → b\n$/,
    );
  }
  expect(await read("b")).toHaveLength(1);
});

test("dead letters are listed, retried and purged", async ({ world }) => {
  const { send, read } = await mailboxIn(world);
  const { message_id } = await send("a", "b", { ttl_seconds: 0.001, body: "again" });
  await send("a", "b", { ttl_seconds: 0.001 });
  expect((await mailbox(world, ["dead"])).stdout).toContain(`${message_id} · a → b · expired`);
  await mailbox(world, ["retry", message_id]);
  expect((await mailbox(world, ["purge"])).stdout).toBe("Deleted 1 dead letter.\n");
  expect(bodies(await read("b"))).toEqual(["again"]);
});

test("a refusal names the command to run next, and only `call` speaks of tools", async ({ world }) => {
  const refusals = [
    ["Have it use the mailbox first.", "delegate", "nobody", "Go"],
    ["`agent-inbox mailbox search WORDS`", "cancel", "msg-1"],
    ["`agent-inbox mailbox tasks`", "show", "task-1"],
    ["`agent-inbox mailbox dead`", "retry", "msg-1"],
    ["The agent's name must be", "delegate", "two words", "Go"],
    ["--from must be", "send", "b", "Go", "--from", "two words"],
    ["See dlq_list.", "call", "dlq_retry", '{"dlq_id":"msg-1"}'],
  ];
  for (const [words, ...args] of refusals) {
    expect(await mailbox(world, args)).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
  }
});

/** A database in agent-mailbox-mcp's layout, with one body encrypted in its way. */
function peerDatabase(world) {
  const nonce = Buffer.alloc(12);
  const cipher = createCipheriv("aes-256-gcm", pbkdf2Sync("k", "agent-mailbox-mcp-salt", 100_000, 32, "sha256"), nonce);
  const parts = [nonce, Buffer.concat([cipher.update("hidden"), cipher.final()]), cipher.getAuthTag()];
  const hidden = ["enc", ...parts.map((part) => part.toString("base64"))].join(":");
  const [now, later, earlier] = ["datetime('now')", "'2999-01-01T00:00:00.000Z'", "datetime('now', '-1 second')"];
  const file = join(world.home, "mailbox.db");
  new Libsql(file).exec(`
    create table agent_registry (id, role, last_active, registered_at);
    insert into agent_registry values ('b', 'reviewer', ${now}, ${now});
    create table messages (id, sender, recipient, subject, body, priority, status, thread_id, created_at, expires_at);
    insert into messages values
      ('msg-1', 'user', 'b', 'S', '${hidden}', 'low', 'pending', 'thr-1', ${now}, ${later}),
      ('msg-2', 'a', 'b', 'S', 'la' || char(0) || 'te', 'normal', 'pending', null, ${earlier}, ${earlier}),
      ('msg-3', 'a', 'b', 'S', 'finished', 'normal', 'acked', null, ${now}, ${later});
    create table a2a_tasks (id, session_id, from_agent, to_agent, status, metadata, created_at, updated_at);
    insert into a2a_tasks values
      ('task-1', null, 'a', 'b', 'submitted', '{}', ${now}, ${now}), ('task-2', null, 'a', 'b', 'failed', '{}', ${now}, ${now});
    create table a2a_task_messages (task_id, role, parts, created_at);
    insert into a2a_task_messages values ('task-1', 'user', '[{"type":"text","text":"Review it"}]', ${now});`);
  return file;
}

onBothDatabases((test) => {
  test("import copies what is still in use, once, and leaves the file as it was", async ({ world }) => {
    const file = peerDatabase(world);
    const before = readFileSync(file);
    expect((await mailbox(world, ["import", file])).stderr).toContain("is encrypted. Set MAILBOX_ENCRYPTION_KEY");
    const env = { MAILBOX_ENCRYPTION_KEY: "k", TZ: "Asia/Tokyo" };
    const imported = async () => JSON.parse((await mailbox(world, ["import", file, "--json"], { env })).stdout);
    expect(await imported()).toEqual({ agents: 1, messages: 1, tasks: 1, dead_letters: 1 });
    expect(await imported()).toEqual({ agents: 0, messages: 0, tasks: 0, dead_letters: 0 });

    const { read, call } = await mailboxIn(world, env);
    const [message] = await read("b");
    expect(message).toMatchObject({ sender: "imported.user", body: "hidden", priority: "low", thread_id: "thr-1" });
    expect(Math.abs(Date.parse(message.created_at) - Date.now())).toBeLessThan(3_600_000);
    expect(bodies((await call("dlq_list")).entries)).toEqual(["la\0te"]);
    expect(await call("a2a_respond_task", { task_id: "task-1", message: "Fine" })).toMatchObject({ messages_count: 2 });
    expect(readFileSync(file)).toEqual(before);
  });
});

test("agent-mailbox-mcp's own database is recognised and never altered", async ({ world }) => {
  const file = peerDatabase(world);
  const before = readFileSync(file);
  expect((await mailbox(world, ["agents"], { env: { MAILBOX_DB: file } })).stderr).toContain(`mailbox import ${file}`);
  expect((await mailbox(world, ["agents"], { env: { MAILBOX_DIR: world.home } })).code).toBe(0);
  expect(readFileSync(file)).toEqual(before);
});
