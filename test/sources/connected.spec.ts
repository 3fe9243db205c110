import { expect } from "vitest";
import { saveConnection } from "../../src/local/connection.ts";
import { startServer } from "../harness/server.ts";
import { connectionTo, machineIn } from "../harness/team.ts";
import { test } from "../harness/test.ts";
import { connectClient } from "./agent.ts";
import { startGithub } from "./services/github.ts";

test("on a connected machine, sources work on the server's items, and tasks from before are kept", async ({
  world,
}) => {
  const [server, github, machine] = [await startServer(world), await startGithub(world), await machineIn(world)];
  await machine.cli(["source", "add", "github", "--base-url", github.url], { input: github.token });
  for (const n of [1, 2]) github.notify(n);
  await machine.cli(["source", "sync"]);
  async function tool(name, args = {}) {
    return (await (await connectClient(machine)).callTool({ name, arguments: args })).structuredContent;
  }
  const { notifications } = await tool("list_notifications");
  const file = ({ id }) => tool("create_task_from_notification", { notification_id: id });
  await file(notifications[0]);

  await saveConnection(machine.folder, await connectionTo(server));
  await file(notifications[1]);
  github.subjects.set(9, {});
  await machine.cli(["add", "Review it", "--link", `${github.site}/acme/shop/pull/9`]);
  github.end(9);
  expect((await machine.cli(["source", "sync"])).stdout).toContain("shop 2 is dropped");
  expect(world.items()[1].closedBy).toBe("remote");
  expect([world.items().length, machine.items().length]).toEqual([2, 1]);
  expect((await tool("list_tasks")).tasks.map(({ status }) => status)).toEqual(["Active", "Active"]);
});
