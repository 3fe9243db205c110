import { describe, expect } from "vitest";
import { test } from "../harness/test.ts";
import { openDesk } from "./desk.ts";
import { startGithub } from "./services/github.ts";
import { startLinear } from "./services/linear.ts";

/** For each source whose notifications are threads: one listed thread, a way to mention the person on it, and its state there. */
const THREADS = {
  async GitHub(desk) {
    const service = await desk.connect(startGithub);
    service.notify(1, "Tax");
    return {
      service,
      mention: () => service.notify(1, "Tax", { reason: "mention" }),
      isUnread: () => service.threads.get("1").unread,
      isUnsubscribed: () => service.threads.get("1").ignored,
    };
  },
  async Linear(desk) {
    const service = await desk.connect(startLinear);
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
    const desk = await openDesk(world);
    const thread = await THREADS[source](desk);
    await desk.sync();
    return { desk, ...thread };
  }

  test.for(["delete", "mark_read", "unsubscribe"])(
    "%s leaves unread a mention that no sync has fetched yet",
    async (action, { world }) => {
      const { desk, mention, isUnread, isUnsubscribed } = await start(world);
      mention();
      expect(await desk.act("Tax", action)).toMatchObject({
        notification: { status: "Unread", reason: expect.stringMatching(/mention/i) },
        warning: expect.stringContaining("News came first"),
      });
      expect([isUnread(), Boolean(isUnsubscribed())]).toEqual([true, action === "unsubscribe"]);
      await desk.act("Tax", action);
      expect(isUnread()).toBe(false);
    },
  );

  test.for(["delete", "unsubscribe"])(
    "%s, queued offline, leaves a later mention unread",
    async (action, { world }) => {
      const { desk, service, mention, isUnread } = await start(world);
      service.setDown(true);
      await desk.act("Tax", action);
      service.setDown(false);
      mention();
      expect(await desk.sync()).toMatchObject([{ queued: 0 }]);
      expect([await desk.shown(), isUnread()]).toEqual([["Unread Tax"], true]);
    },
  );

  test("an action on a row as it was before the last sync leaves the mention that this brought", async ({ world }) => {
    const { desk, mention, isUnread, isUnsubscribed } = await start(world);
    const [{ updated_at }] = await desk.notifications();
    mention();
    await desk.sync();
    await expect(desk.act("Tax", "delete", { updated_at })).rejects.toThrow("There is news");
    await desk.act("Tax", "unsubscribe", { updated_at });
    expect([await desk.shown(), isUnread(), isUnsubscribed()]).toEqual([["Unread Tax"], true, true]);
  });
});

test("a delete finds a mention within GitHub's polling interval too", async ({ world }) => {
  const desk = await openDesk(world);
  const { service, mention, isUnread } = await THREADS.GitHub(desk);
  service.pollSeconds = 60;
  await desk.sync();
  mention();
  await desk.act("Tax", "delete");
  expect([await desk.shown(), isUnread()]).toEqual([["Unread Tax"], true]);
});

test.for(["delete", "mark_read", "snooze_until"])(
  "%s on a Linear document leaves a later mention in it unread",
  async (action, { world }) => {
    const desk = await openDesk(world);
    const linear = await desk.connect(startLinear);
    linear.documents.push({ id: "d1", title: "Runbook", url: `${linear.site}/document/1` });
    const notify = (type) => linear.notify(undefined, { __typename: "DocumentNotification", documentId: "d1", type });
    const first = notify("documentNewComment");
    await desk.sync();
    notify("documentMention");
    await desk.act("Runbook", action, { snoozed_until: new Date(Date.now() + 3_600_000).toISOString() });
    await desk.sync();
    expect(first.archivedAt ?? first.readAt ?? first.snoozedUntilAt).toBeDefined();
    expect(await desk.notifications({ status: ["Unread"] })).toMatchObject([{ reason: "documentMention" }]);
  },
);
