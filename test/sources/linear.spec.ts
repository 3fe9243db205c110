import { parse, validate } from "graphql";
import { expect } from "vitest";
import * as queries from "../../src/sources/linear/queries.ts";
import { test } from "../harness/test.ts";
import { count, openSourcesAgent } from "./agent.ts";
import { startLinear } from "./services/linear.ts";
import { linearSchema, notificationTypes } from "./services/linear-schema.ts";

async function start(world) {
  const agent = await openSourcesAgent(world);
  return { agent, linear: await agent.connect(startLinear) };
}

test("every query but the optional one is valid by the schema of Linear's SDK, and a wrong one is not", () => {
  const faultsIn = (document) => validate(linearSchema(), parse(document)).map(String);
  const { LABELS, ...published } = queries;
  expect(Object.values(published).flatMap(faultsIn)).toEqual([]);
  expect(faultsIn(queries.INBOX.replace("snoozedUntilAt", "snoozedUntil"))).toHaveLength(1);
});

test("both lists are read to their ends, and nothing new costs one request", async ({ world }) => {
  const { agent, linear } = await start(world);
  const old = { updatedAt: "2020-01-01T00:00:00Z" };
  count(210, (n) => linear.notify(linear.addIssue(n, { assignee: { isMe: n <= 90 } }), old));
  await agent.sync();
  expect([(await agent.notifications()).length, (await agent.tasks()).length]).toEqual([210, 90]);
  expect(await linear.during(agent.sync)).toHaveLength(1);
  expect(await agent.notifications()).toHaveLength(210);
});

test("an issue's notifications are one row", async ({ world }) => {
  const { agent, linear } = await start(world);
  const issue = linear.addIssue(1);
  linear.notify(issue, { comment: { body: "First" } });
  linear.notify(issue, { comment: { body: "Second" } });
  await agent.sync();
  const [row, ...others] = await agent.notifications();
  expect(others).toEqual([]);
  expect(await agent.tool("get_notification", { notification_id: row.id })).toMatchObject({
    notification: { title: "Issue 1", place: "ENG-1", body: "Second" },
  });
});

const page = (path) => `https://linear.app/acme/${path}`;
const named = (name, path) => ({ name, url: page(path) });
const titled = (title, path) => ({ title, url: page(path) });
/** Linear's internal fields. */
const labelled = (title, path) => ({ ...titled(title, path), subtitle: "Sam did something" });

/** Each type of notification, its fields, and the title and page that it should have. */
const KINDS = [
  ["Issue", "issueMention", { issue: { ...titled("Tax", "issue/1"), id: "1", identifier: "ENG-1" } }, "Tax", "issue/1"],
  ["Project", "projectAddedAsLead", { project: named("Launch", "project/1") }, "Launch", "project/1"],
  [
    "Project",
    "projectUpdateCreated",
    { project: named("Launch", "project/1"), projectUpdate: { url: page("project/1#update") } },
    "Launch",
    "project/1#update",
  ],
  ["Initiative", "initiativeMention", { initiative: named("Growth", "initiative/1") }, "Growth", "initiative/1"],
  ["Document", "documentMention", { documentId: "d1" }, "Runbook", "document/1"],
  ["Customer", "customerAddedAsOwner", { customer: named("Globex", "customer/1") }, "Globex", "customer/1"],
  ["CustomerNeed", "customerNeedCreated", { relatedIssue: titled("Export", "issue/2") }, "Export", "issue/2"],
  ["PullRequest", "pullRequestReviewRequested", labelled("Add refunds", "review/1"), "Add refunds", "review/1"],
  ["Post", "teamUpdateCreated", labelled("Week 12", "team/1"), "Week 12", "team/1"],
  ["AgentSession", "agentConversationMention", labelled("Triage", "agent/1"), "Triage", "agent/1"],
  ["OauthClientApproval", "oauthClientApprovalCreated", labelled("An app", "settings/1"), "An app", "settings/1"],
  ["UsageAlert", "usageAlert", labelled("Low balance", "settings/2"), "Low balance", "settings/2"],
  ["WelcomeMessage", "welcomeMessage", labelled("Welcome", "inbox/1"), "Welcome", "inbox/1"],
  ["WorkspaceAnnouncement", "workspaceAnnouncement", labelled("All hands", "inbox/2"), "All hands", "inbox/2"],
  [
    "ProductAnnouncement",
    "system",
    { ...labelled("", "inbox/3"), productAnnouncement: { title: "New" } },
    "New",
    "inbox/3",
  ],
  [
    "WorkflowDefinition",
    "system",
    { ...labelled("", "loop/1"), workflowDefinition: { name: "Sweep" } },
    "Sweep",
    "loop/1",
  ],
];

async function startWithEveryKind(world) {
  const { agent, linear } = await start(world);
  linear.documents.push({ id: "d1", ...titled("Runbook", "document/1") });
  for (const [kind, type, fields] of KINDS)
    linear.notify(undefined, { __typename: `${kind}Notification`, type, ...fields });
  const rows = async () => (await agent.notifications()).reverse().map(({ title, url }) => [title, url]);
  return { agent, linear, rows };
}

test("every type of notification in Linear's schema has its own title and page, and can be deleted", async ({
  world,
}) => {
  const { agent, linear, rows } = await startWithEveryKind(world);
  expect(new Set(KINDS.map(([kind]) => `${kind}Notification`))).toEqual(new Set(notificationTypes()));
  await agent.sync();
  expect(await rows()).toEqual(KINDS.map(([, , , title, path]) => [title, page(path)]));
  await agent.tool("bulk_act_notifications", { sources: ["linear"], action: "delete" });
  expect(linear.notifications.filter(({ archivedAt }) => !archivedAt)).toEqual([]);
});

test.for([
  ["withdraws", (linear) => Object.assign(linear, { hasInternalFields: false })],
  ["fails on", (linear) => linear.failOn(({ json }) => json.query === queries.LABELS)],
])(
  "if Linear %s its internal fields, a notification says what happened and opens the inbox",
  async ([, breakFields], { world }) => {
    const { agent, linear, rows } = await startWithEveryKind(world);
    breakFields(linear);
    expect(await agent.sync()).toMatchObject([{ error: undefined }]);
    expect(await rows()).toEqual(
      expect.arrayContaining([
        ["Runbook", page("document/1")],
        ["Pull request review requested", page("inbox")],
      ]),
    );
  },
);

test("read, snooze, delete and unsubscribe reach Linear, and what is done there shows here", async ({ world }) => {
  const { agent, linear } = await start(world);
  const [read, snoozed, deleted, left, archivedThere] = count(5, (n) => linear.notify(linear.addIssue(n)));
  const sibling = linear.notify(deleted.issue);
  const until = new Date(Date.now() + 3_600_000).toISOString();
  await agent.sync();
  await agent.act("Issue 1", "mark_read");
  await agent.act("Issue 2", "snooze_until", { snoozed_until: until });
  await agent.act("Issue 3", "delete");
  await agent.act("Issue 4", "unsubscribe");
  expect([read.readAt, deleted.archivedAt, sibling.archivedAt]).not.toContain(undefined);
  expect([snoozed.snoozedUntilAt, deleted.issue.isSubscribed, left.issue.isSubscribed]).toEqual([until, true, false]);

  linear.touch(archivedThere, { archivedAt: new Date().toISOString() });
  await agent.sync();
  expect(await agent.shown()).toEqual(["Read Issue 1"]);
  linear.notify(deleted.issue);
  linear.notify(left.issue);
  await agent.sync();
  expect(await agent.shown()).toEqual(["Unread Issue 3", "Read Issue 1"]);
  linear.notify(left.issue, { type: "issueAssignedToYou" });
  await agent.sync();
  expect((await agent.shown())[0]).toBe("Unread Issue 4");
});

test("an assigned issue is a task, completing the task completes it, and one given away leaves", async ({ world }) => {
  const { agent, linear } = await start(world);
  const [urgent, other] = [linear.addIssue(1, { priority: 1, dueDate: "2031-03-04" }), linear.addIssue(2)];
  await agent.sync();
  const tasks = await agent.tasks();
  expect(tasks).toMatchObject([{ title: "Issue 1", priority: 1, due_at: "2031-03-04" }, { priority: 4 }]);

  const patch = { status: "done", title: "Renamed", priority: 2, project_name: "launch", due_at: "none" };
  const { task } = await agent.tool("update_task", { task_id: tasks[0].id, patch });
  expect(task).toMatchObject({ status: "Done", project_name: "Launch" });
  expect(urgent).toMatchObject({ state: { id: "state-3" }, title: "Renamed", priority: 2, dueDate: null });

  other.assignee = { isMe: false };
  await agent.sync();
  expect(await agent.tasks()).toEqual([]);
});

test("a change that Linear refuses is taken back here, and says why", async ({ world }) => {
  const { agent, linear } = await start(world);
  linear.addIssue(1);
  await agent.sync();
  const [{ id }] = await agent.tasks();
  const result = await agent.tool("update_task", { task_id: id, patch: { project_name: "Nowhere", status: "Done" } });
  expect(result).toMatchObject({ queued: 0, task: { status: "Active" } });
  expect(result.warning).toMatch(/^Could not change the task “Issue 1”.*no project is named Nowhere/);
});

test("errors inside a 200 and a rate limit inside a 400 are errors, and take nothing away", async ({ world }) => {
  const { agent, linear } = await start(world);
  linear.notify(linear.addIssue(1));
  await agent.sync();
  const empty = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };
  linear.once({ body: { data: { notifications: empty, issues: empty }, errors: [{ message: "Query too complex" }] } });
  expect((await agent.sync())[0].error).toContain("Linear refused (Query too complex)");

  linear.once({
    status: 400,
    headers: { "x-ratelimit-requests-remaining": 0, "x-ratelimit-requests-reset": Date.now() + 600_000 },
    body: { errors: [{ message: "Rate limit exceeded", extensions: { code: "RATELIMITED" } }] },
  });
  expect((await agent.sync())[0].error).toContain("Sync again in 10m");
  expect([...(await agent.notifications()), ...(await agent.tasks())]).toHaveLength(2);
});
