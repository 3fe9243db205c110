// Fills the sweep's dataset with notifications and tasks.
import { DAY, MINUTE } from "../../src/inbox/limits.ts";
import { change } from "../../src/sources/context.ts";
import { storePage } from "../../src/sources/store-page.ts";
import { count, openSourcesAgent } from "../../test/sources/agent.ts";
import { startGithub } from "../../test/sources/services/github.ts";
import { startLinear } from "../../test/sources/services/linear.ts";
import { startSlack } from "../../test/sources/services/slack.ts";
import { startTodoist } from "../../test/sources/services/todoist.ts";

/** Connects the dataset to services on loopback. Tasks come by a real sync, and notifications through its intake. */
export async function fillSources({ world, samples, size }) {
  const sourcesAgent = await openSourcesAgent(world);
  const [github, todoist] = [await sourcesAgent.connect(startGithub), await sourcesAgent.connect(startTodoist)];
  const [linear, slack] = [await sourcesAgent.connect(startLinear), await sourcesAgent.connect(startSlack)];
  slack.perMinute = Infinity;
  count(500, (number) => github.subjects.set(number, { isPull: true }));
  const projects = count(12, () => todoist.addProject({ name: samples.name() }));
  count(size.tasks, () =>
    todoist.addItem({
      ...{ content: samples.line(), description: samples.sometimes(0.4, samples.prose) ?? "" },
      ...{ priority: samples.skewed(1, 5), project_id: samples.pick(projects).id },
    }),
  );
  const failure = (await sourcesAgent.sync()).find(({ error }) => error);
  if (failure) throw new Error(failure.error);

  let made = 0;
  async function notify(source, length, fields = {}) {
    const notifications = count(length, () => ({
      ...{ remoteId: `${++made}`, ref: {}, title: samples.line(), body: samples.sometimes(0.6, samples.prose) },
      ...{ reason: samples.pick(["mention", "review_requested", "assign"]), place: `acme/${samples.name()}` },
      ...{ url: `https://${source}.example/acme/shop/pull/${made}`, status: samples.pick(["Unread", "Read", "Read"]) },
      updatedAt: Date.now() - samples.skewed(MINUTE, 60 * DAY),
      snoozedUntil: samples.sometimes(0.05, () => Date.now() + DAY),
      ...fields,
    }));
    await change(sourcesAgent.context, (sql) =>
      storePage(sql, { team: "local", source, feed: "", pass: "" }, { notifications }),
    );
  }
  await notify("github", size.notifications * 0.8);
  await notify("slack", size.notifications * 0.1, { status: "Read" });
  await notify("linear", size.notifications * 0.1);

  return {
    ...{ sourcesAgent, linear, notify },
    /** The id of a notification that has just come. */
    async news() {
      await notify("github", 1, { status: "Unread", updatedAt: Date.now(), snoozedUntil: null });
      github.notify(made, undefined, { unread: false });
      return (await sourcesAgent.tool("list_notifications")).notifications[0].id;
    },
    task: async () => samples.pick((await sourcesAgent.tool("list_tasks", { only_synced_tasks: true })).tasks).id,
  };
}
