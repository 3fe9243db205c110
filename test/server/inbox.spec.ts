import { readdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { expect } from "vitest";
import { keyOf } from "../../src/inbox/project.ts";
import { send, startServer } from "../harness/server.ts";
import { test } from "../harness/test.ts";
import { until } from "../harness/until.ts";

const close = (n, more = {}) => ({ type: "close", numbers: [n], status: "done", ...more });
const flag = (request) => ({ type: "flag", id: crypto.randomUUID(), request });

async function shop(world) {
  await world.cli(["add", "Which database?", "--option", "Postgres", "--option", "SQLite"]);
  const server = await startServer(world);
  const key = basename(world.file(), ".json");
  const [person, agent] = [(await server.token(["person"])).secret, (await server.token()).secret];
  const act = (token, action, more) =>
    server.send(`/api/projects/${key}/actions`, { token, body: { action, ...more } });
  return { server, key, person, agent, act };
}

test("the token says who acts: an agent's never answers as the person, whatever it claims", async ({ world }) => {
  const { server, key, person, agent, act } = await shop(world);
  const posing = { actor: { role: "person" }, from: { role: "person", host: "you" } };
  await act(agent, close(1, { choice: "SQLite", secretSet: true }), posing);
  expect(world.items()[0]).toMatchObject({ closedBy: "remote" });
  expect(world.items()[0]).not.toHaveProperty("choice");
  expect(world.items()[0]).not.toHaveProperty("secretSet");

  await act(person, { type: "reopen", numbers: [1] });
  expect((await act(agent, { type: "snooze", numbers: [1], forMs: 1000 }, posing)).status).toBe(403);
  await act(person, close(1, { choice: "SQLite" }));
  const read = async (path) => (await server.send(`/api/projects/${key}${path}`, { token: agent })).body;
  expect(await read("/items/1")).toMatchObject({ closedBy: "you", choice: "SQLite" });
  expect(await read("/history?limit=5")).toHaveLength(1);
});

test("a request is checked as it is from any agent, and a bad one changes nothing", async ({ world }) => {
  const { agent, act } = await shop(world);
  const bad = [
    flag({ title: "x".repeat(201) }),
    flag({ title: "Key", envVar: "KEY", envFile: "../.bashrc" }),
    close("one"),
    { type: "erase" },
    undefined,
  ];
  for (const action of bad) expect([400, 422]).toContain((await act(agent, action)).status);
  expect(world.items()).toHaveLength(1);

  await act(agent, flag({ title: "Add\nthe key", envVar: "KEY", status: "done" }), { from: { conversation: "c1" } });
  expect(world.items()[1]).toMatchObject({ title: "Add the key", status: "open", askers: [{ conversation: "c1" }] });
});

test("a project is named by its key, and no path opens anything", async ({ world }) => {
  const { server, agent: token } = await shop(world);
  const body = { action: flag({ title: "Hello" }) };
  for (const key of ["..%2Fescape-00000000", "%2Ftmp%2Fx-00000000", "shop", `${"x".repeat(300)}-00000000`]) {
    expect((await server.send(`/api/projects/${key}/actions`, { token, body })).status).toBe(400);
  }
  await server.send(`/api/projects/${keyOf("acme/api")}/actions?name=acme/api`, { token, body });
  expect((await server.send("/api/projects", { token })).body[0].project.path).toBe("acme/api");
  expect(readdirSync(world.home)).toEqual([".agent-inbox"]);
});

test("the stream carries revisions and no text, and catches up after a restart", async ({ world }) => {
  const { server, key, agent: token } = await shop(world);
  const stream = await server.stream(token, "?feeds=inbox");
  await until(() => stream.events.length === 1);
  await world.cli(["add", "Review the plan"]);
  const { name, data } = await until(() => stream.events[1]);
  expect({ name, data }).toEqual({ name: "inbox", data: { [key]: expect.any(Number) } });
  const unchanged = { token, headers: { "if-none-match": `"${data[key]}"` } };
  expect((await server.send(`/api/projects/${key}`, unchanged)).status).toBe(304);

  expect(await server.stop()).toBe(0);
  await stream.ended;
  const next = await startServer(world);
  expect((await next.send(`/api/projects/${key}`, unchanged)).status).toBe(304);
  await world.cli(["done", "2"]);
  const resumed = await next.stream(token, "?feeds=inbox");
  expect((await until(() => resumed.events[0])).data[key]).not.toBe(data[key]);
  expect(server.output.stderr + next.output.stderr).toBe("");
});

test("a damaged file is named, never shown as empty", async ({ world }) => {
  const { server, key, agent: token } = await shop(world);
  writeFileSync(world.file(), '{"version": 1, "items": [');
  expect((await server.send("/api/projects", { token })).body[0].fault).toContain(world.file());
  expect((await server.send(`/api/projects/${key}`, { token })).body.error).toBe("damaged");
});

test("it serves under a prefix, whether or not the proxy strips it", async ({ world }) => {
  const server = await startServer(world, { args: ["--public-url", "https://desk.example/tools/inbox/"] });
  const options = { token: (await server.token()).secret, headers: { host: "desk.example" } };
  expect(server.url).toBe(`http://127.0.0.1:${server.port}/tools/inbox`);
  expect((await server.send("/api/projects", options)).body).toEqual([]);
  expect((await send(`http://127.0.0.1:${server.port}/api/projects`, options)).body).toEqual([]);
});

test("a taken port and a bad address each get one clear line", async ({ world }) => {
  const { port } = await startServer(world);
  const cases = [
    [["--port", `${port}`], `Port ${port} is taken`],
    [["--port", "http"], "is not a port"],
    [["--port", "0", "--public-url", "desk.example"], "Write it as https://host"],
  ];
  for (const [args, words] of cases) {
    const { code, stdout, stderr } = await world.cli(["serve", ...args]);
    expect({ code, stdout, lines: stderr.split("\n").length }).toEqual({ code: 1, stdout: "", lines: 2 });
    expect(stderr).toContain(words);
  }
});
