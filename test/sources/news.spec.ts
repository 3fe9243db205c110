import { describe, expect } from "vitest";
import { test } from "../harness/test.ts";
import { openSourcesAgent } from "./agent.ts";
import { startGithub } from "./services/github.ts";
import { startLinear } from "./services/linear.ts";

/** For each source whose notifications are threads: one listed thread, a way to mention the person on it, and its state there. */
const THREADS = {
  async GitHub(agent) {
    const service = await agent.connect(startGithub);
    service.notify(1, "Tax");
    return {
      service,
      mention: () => service.notify(1, "Tax", { reason: "mention" }),
      isUnread: () => service.threads.get("1").unread,
      isUnsubscribed: () => service.threads.get("1").ignored,
    };
  },
  async Linear(agent) {
    const service = await agent.connect(startLinear);
    const issue = service.addIssue(1, { title: "Tax" });
    service.notify(issue);
    return {
      service,
      mention: () => service.notify(issue, { type: "issueCommentMention" }),
      isUnread: () => !service.notifications[0].readAt && !service.notifications[0].archivedAt,
      isUnsubscribed: () => !issue.isSubscribed,
    };
  },
};

describe.for(Object.keys(THREADS))("on %s", (source) => {
  async function start(world) {
    const agent = await openSourcesAgent(world);
    const thread = await THREADS[source](agent);
    await agent.sync();
    return { agent, ...thread };
  }

  test.for(["delete", "mark_read", "unsubscribe"])(
    "%s leaves unread a mention that no sync has fetched yet",
    async (action, { world }) => {
      const { agent, mention, isUnread, isUnsubscribed } = await start(world);
      mention();
      expect(await agent.act("Tax", action)).toMatchObject({
        notification: { status: "Unread", reason: expect.stringMatching(/mention/i) },
        warning: expect.stringContaining("News came first"),
      });
      expect([isUnread(), Boolean(isUnsubscribed())]).toEqual([true, action === "unsubscribe"]);
      await agent.act("Tax", action);
      expect(isUnread()).toBe(false);
    },
  );

  test.for(["delete", "unsubscribe"])(
    "%s, queued offline, leaves a later mention unread",
    async (action, { world }) => {
      const { agent, service, mention, isUnread } = await start(world);
      service.setDown(true);
      await agent.act("Tax", action);
      service.setDown(false);
      mention();
      expect(await agent.sync()).toMatchObject([{ queued: 0 }]);
      expect([await agent.shown(), isUnread()]).toEqual([["Unread Tax"], true]);
    },
  );

  test("an action on a row as it was before the last sync leaves the mention that this brought", async ({ world }) => {
    const { agent, mention, isUnread, isUnsubscribed } = await start(world);
    const [{ updated_at }] = await agent.notifications();
    mention();
    await agent.sync();
    await expect(agent.act("Tax", "delete", { updated_at })).rejects.toThrow("There is news");
    await agent.act("Tax", "unsubscribe", { updated_at });
    expect([await agent.shown(), isUnread(), isUnsubscribed()]).toEqual([["Unread Tax"], true, true]);
  });
});

test("a delete finds a mention within GitHub's polling interval too", async ({ world }) => {
  const agent = await openSourcesAgent(world);
  const { service, mention, isUnread } = await THREADS.GitHub(agent);
  service.pollSeconds = 60;
  await agent.sync();
  mention();
  await agent.act("Tax", "delete");
  expect([await agent.shown(), isUnread()]).toEqual([["Unread Tax"], true]);
});

test.for(["delete", "mark_read", "snooze_until"])(
  "%s on a Linear document leaves a later mention in it unread",
  async (action, { world }) => {
    const agent = await openSourcesAgent(world);
    const linear = await agent.connect(startLinear);
    linear.documents.push({ id: "d1", title: "Runbook", url: `${linear.site}/document/1` });
    const notify = (type) => linear.notify(undefined, { __typename: "DocumentNotification", documentId: "d1", type });
    const first = notify("documentNewComment");
    await agent.sync();
    notify("documentMention");
    await agent.act("Runbook", action, { snoozed_until: new Date(Date.now() + 3_600_000).toISOString() });
    await agent.sync();
    expect(first.archivedAt ?? first.readAt ?? first.snoozedUntilAt).toBeDefined();
    expect(await agent.notifications({ status: ["Unread"] })).toMatchObject([{ reason: "documentMention" }]);
  },
);
