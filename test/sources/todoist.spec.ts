import { TodoistApi } from "@doist/todoist-sdk";
import { expect } from "vitest";
import { test } from "../harness/test.ts";
import { openSourcesAgent } from "./agent.ts";
import { startGithub } from "./services/github.ts";
import { loseReply } from "./services/service.ts";
import { failure, startTodoist } from "./services/todoist.ts";

async function start(world) {
  const agent = await openSourcesAgent(world);
  const todoist = await agent.connect(startTodoist);
  (await agent.connect(startGithub)).notify(7, "Add refunds");
  await agent.sync();
  const [{ id, url }] = await agent.notifications();
  const create = (task_creation) => agent.tool("create_task_from_notification", { notification_id: id, task_creation });
  return { agent, todoist, create, url };
}

const isCommand = ({ json }) => json?.commands;

test("Doist's own client reads the loopback service, and asks as we do", async ({ world }) => {
  const { agent, todoist, create } = await start(world);
  await create({ due_at: "2031-03-04" });
  const api = new TodoistApi(todoist.token, { baseUrl: todoist.url, customFetch: fetch });
  const [ours] = await todoist.during(() => agent.sync({ source: "todoist" }));
  const [theirs] = await todoist.during(() =>
    api.sync({ syncToken: ours.json.sync_token, resourceTypes: ["items", "projects"] }),
  );
  expect([ours.method, ours.json]).toEqual([theirs.method, theirs.json]);
  expect((await api.sync({ syncToken: "*", resourceTypes: ["items"] })).items).toMatchObject([
    { content: "Add refunds" },
  ]);
  expect((await api.getProjects()).results).toMatchObject([{ name: "Inbox" }]);
});

test("tasks follow Todoist, with its priorities invertedPriority round, at one request a sync", async ({ world }) => {
  const { agent, todoist } = await start(world);
  const work = todoist.addProject({ name: "Work" });
  const [plain, , gone] = [
    { content: "Plain" },
    { content: "Urgent", priority: 4, project_id: work.id },
    { content: "Gone" },
  ].map(todoist.addItem);
  expect(await todoist.during(agent.sync)).toHaveLength(1);
  expect(await agent.tasks()).toMatchObject([
    { title: "Urgent", priority: 1, project_name: "Work" },
    { priority: 4 },
    {},
  ]);

  todoist.touch(plain, { checked: true });
  todoist.touch(gone, { is_deleted: true });
  todoist.touch(work, { name: "Job" });
  await agent.sync();
  expect(await agent.tasks()).toMatchObject([{ title: "Urgent", project_name: "Job" }]);
  expect(await agent.tasks({ status: "done" })).toMatchObject([{ title: "Plain" }]);
  expect(await agent.tasks({ status: "deleted" })).toMatchObject([{ title: "Gone" }]);
});

test("a notification becomes a task with its link, which can be edited, moved, done and reopened", async ({
  world,
}) => {
  const { agent, todoist, create, url } = await start(world);
  const { task } = await create({
    project_name: "Reviews",
    priority: "1",
    due_at: "2031-03-04T10:00+01:00",
    body: null,
  });
  const [item] = todoist.items;
  expect(item).toMatchObject({
    description: url,
    priority: 4,
    project_id: "project-1",
    due: { date: "2031-03-04T09:00:00Z" },
  });
  expect(await agent.notifications({ task_id: task.id })).toMatchObject([{ status: "Read" }]);

  const update = (patch) => agent.tool("update_task", { task_id: task.id, patch });
  await update({ title: "Review", project_name: "inbox", due_at: "none", status: "DONE" });
  expect(item).toMatchObject({ content: "Review", project_id: "project-0", due: null, checked: true });
  await update({ status: "active" });
  expect(item.checked).toBe(false);
  await update({ status: "deleted" });
  await expect(update({ status: "active" })).rejects.toThrow("cannot change or restore");
});

test.for([true, false])(
  "a create that is retried makes one task (the id is said again: %s)",
  async (repeats, { world }) => {
    const { agent, todoist, create } = await start(world);
    todoist.repeatsMapping = repeats;
    todoist.once(loseReply, isCommand);
    const first = await create();
    expect(first.queued).toBe(1);
    const again = await Promise.all([create(), create()]);
    await agent.tool("update_task", { task_id: first.task.id, patch: { priority: 2 } });
    await agent.sync();
    expect(again.map(({ task }) => task.id)).toEqual([first.task.id, first.task.id]);
    expect(todoist.items).toMatchObject([{ priority: 3 }]);
    expect(await agent.tasks()).toMatchObject([{ id: first.task.id }]);
  },
);

test("a task that Todoist made despite an error is not sent again, or reported as failed", async ({ world }) => {
  const { agent, todoist, create } = await start(world);
  todoist.once(loseReply, isCommand);
  const { task } = await create();
  todoist.failOn(isCommand);
  expect(await agent.sync({ source: "todoist" })).toMatchObject([{ queued: 0, failures: [], error: undefined }]);
  expect(await agent.tasks()).toMatchObject([{ id: task.id }]);
});

test("a recurring task moves on once, even when the reply is lost", async ({ world }) => {
  const { agent, todoist } = await start(world);
  todoist.addItem({ content: "Stand-up", due: { date: "2031-03-04", is_recurring: true } });
  await agent.sync();
  todoist.once(loseReply, isCommand);
  await agent.tool("update_task", { task_id: (await agent.tasks())[0].id, patch: { status: "Done" } });
  await agent.sync();
  expect(await agent.tasks()).toMatchObject([{ status: "Active", due_at: "2031-03-05" }]);
});

test("a task that Todoist will not make is an error that names it, and can be tried again", async ({ world }) => {
  const { agent, todoist, create } = await start(world);
  todoist.taskLimit = 0;
  await expect(create()).rejects.toThrow("Could not make a task of “Add refunds”. Todoist refused (Maximum number");
  expect(await agent.tasks()).toEqual([]);
  expect(await agent.notifications()).toMatchObject([{ failed_actions: ["create_task"] }]);

  todoist.taskLimit = 1;
  await create();
  expect(todoist.items).toHaveLength(1);
  expect((await agent.sources()).flatMap(({ failures }) => failures)).toEqual([]);
});

test("a task is queued until Todoist has made it, and then has its link", async ({ world }) => {
  const { agent, todoist, create } = await start(world);
  todoist.setDown(true);
  expect(await create()).toMatchObject({ queued: 1, task: { is_queued: true } });
  todoist.setDown(false);
  await agent.sync();
  const [{ tasks }] = await agent.notifications();
  expect(tasks).toMatchObject([{ url: "https://app.todoist.com/app/task/item-0" }]);
  expect(tasks[0]).not.toHaveProperty("is_queued");
});

test("task, item, task, item makes one task and one item", async ({ world }) => {
  const { agent, todoist, create } = await start(world);
  const ids = [];
  for (const task_provider_kind of ["todoist", "inbox", "todoist", "inbox"])
    ids.push((await create({ task_provider_kind })).task.id);
  expect([todoist.items.length, world.items().length, ids.slice(2)]).toEqual([1, 1, ids.slice(0, 2)]);
  for (const task_id of ids) expect(await agent.notifications({ task_id })).toHaveLength(1);
});

test("the wait in the body of a 429 is kept", async ({ world }) => {
  const { agent, todoist } = await start(world);
  todoist.once({ status: 429, body: failure(429, "Too many requests", { retry_after: 420 }) });
  expect((await agent.sync({ source: "todoist" }))[0].error).toContain("Sync again in 7m");
});

test("a full sync that lags is caught up with, so a new task does not pass for done", async ({ world }) => {
  const agent = await openSourcesAgent(world);
  const todoist = await agent.connect(startTodoist);
  const old = todoist.addItem({ content: "Deleted since" });
  todoist.once(async (proceed) => {
    const body = structuredClone((await proceed()).body);
    todoist.addItem({ content: "Added since" });
    todoist.touch(old, { is_deleted: true });
    return { body: { ...body, full_sync_date_utc: new Date(Date.now() - 600_000).toISOString() } };
  });
  await agent.sync();
  expect(await agent.tasks()).toMatchObject([{ title: "Added since" }]);
});
