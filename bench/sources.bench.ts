// Sources. 100,000 notifications and 100,000 tasks of made-up words are stored through the sync engine's own intake,
// a tenth of them snoozed or done. Each tool is then called 200 times by a real MCP client over stdio, walking on
// from page to page, and the median and 95th percentile of the round trip are given, for SQLite and for PostgreSQL.
// A tab's read is timed in this process, with no goal.
// Requests are counted at loopback services, for a second sync with nothing new.
import { change } from "../src/sources/context.ts";
import { readNotificationsPage } from "../src/sources/notifications-page.ts";
import { storePage } from "../src/sources/store-page.ts";
import { freshDatabase, hasPostgres, query } from "../test/harness/postgres.ts";
import { connectClient, count, openSourcesAgent } from "../test/sources/agent.ts";
import { startGithub } from "../test/sources/services/github.ts";
import { startLinear } from "../test/sources/services/linear.ts";
import { ME, startSlack } from "../test/sources/services/slack.ts";
import { startTodoist } from "../test/sources/services/todoist.ts";
import { inWorld, median, ms, percentile, repeat, timed } from "./measure.ts";

const STORED = 100_000;
const BATCH = 5000;
const GOAL_MS = 10;

/** Word 1 is in about half of all texts, and word 5,000 in a handful. */
const word = (rank) => `${(rank * 7919).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}ed`;
const words = (seed, length) =>
  count(length, (at) => word(Math.floor(20_000 ** ((seed * 0.618034 + at * 0.414214) % 1)))).join(" ");

const notification = (n) => ({
  ...{ remoteId: `${n}`, ref: {}, title: words(n, 8), body: words(n + 0.5, 20), reason: "mention" },
  status: n % 3 ? "Read" : "Unread",
  updatedAt: Date.now() - n * 60_000,
  snoozedUntil: n % 10 ? null : Date.now() + 86_400_000,
});

const task = (n) => ({
  ...{ remoteId: `${n}`, ref: {}, title: words(n, 6), body: words(n + 0.5, 12), url: "", projectName: word(n % 40) },
  status: n % 10 ? "Active" : "Done",
  priority: 1 + (n % 4),
  dueAt: n % 3 ? null : `2031-01-${10 + (n % 19)}`,
});

async function fill({ context }) {
  await repeat(STORED / BATCH, async (batch) => {
    const numbers = count(BATCH, (n) => batch * BATCH + n);
    const take = (sources, page) =>
      change(context, (sql) =>
        storePage(sql, { team: context.team, source: sources[batch % sources.length], feed: "", pass: "" }, page),
      );
    await take(["github", "linear", "slack"], { notifications: numbers.map(notification) });
    await take(["todoist", "linear"], { tasks: numbers.map(task) });
  });
}

const CALLS = [
  ["a page of notifications", "list_notifications", () => ({})],
  [
    "a page of one source's unread, oldest first",
    "list_notifications",
    () => ({ sources: ["slack"], status: ["Unread"], order_by: "UpdatedAtAsc" }),
  ],
  ["a page of tasks", "list_tasks", () => ({})],
  ["a search for a common word", "search_tasks", (run) => ({ matches: word(1 + (run % 5)) })],
  ["a search for a rare word", "search_tasks", (run) => ({ matches: word(5000 + run) })],
  ["a search for two words", "search_tasks", (run) => ({ matches: `${word(2 + (run % 7))} ${word(20 + run)}` })],
  ["a search that finds nothing", "search_tasks", (run) => ({ matches: `nothing${run}` })],
];

async function timeReads(world, database, report) {
  const url = database === "PostgreSQL" && (await freshDatabase(world));
  if (url) world.env.AGENT_INBOX_DATABASE_URL = url;
  const sourcesAgent = await openSourcesAgent(world);
  await fill(sourcesAgent);
  // As autovacuum would have by now.
  if (url) await query(url, "vacuum analyze");
  const pageTimes = await repeat(50, () => timed(() => readNotificationsPage(sourcesAgent.context, { limit: 50 })));
  report(`${database}: a Notifications tab's page with its counts`, ms(median(pageTimes)));
  const client = await connectClient(world);
  for (const [what, name, argumentsFor] of CALLS) {
    let page_token;
    const times = await repeat(200, (run) =>
      timed(async () => {
        const result = await client.callTool({ name, arguments: { ...argumentsFor(run), page_token } });
        if (result.isError) throw new Error(result.content[0].text);
        page_token = result.structuredContent.next_page_token;
      }),
    );
    report(
      `${database}: ${what}`,
      `${ms(median(times))} (p95 ${ms(percentile(times, 0.95))})`,
      `${GOAL_MS} ms`,
      median(times) <= GOAL_MS,
    );
  }
}

/** Each source, how to give it something, and the fewest requests in which its API can say that nothing is new. */
const IDLE = [
  [startGithub, (github, n) => github.notify(n), 1],
  [
    startLinear,
    (linear, n) => linear.notify(linear.addIssue(n, { assignee: { isMe: n < 50 } }), { updatedAt: "2020-01-01" }),
    1,
  ],
  [startSlack, (slack, n) => slack.post(`<@${ME}> ${n}`, [{ name: "eyes", users: [ME] }]), 2],
  [startTodoist, (todoist, n) => todoist.addItem({ content: `${n}` }), 1],
];

async function countIdleRequests(world, report) {
  const sourcesAgent = await openSourcesAgent(world);
  for (const [start, add, fewest] of IDLE) {
    const service = await sourcesAgent.connect(start);
    count(500, (n) => add(service, n));
    await sourcesAgent.sync({ source: service.name });
    const { length } = await service.during(() => sourcesAgent.sync({ source: service.name }));
    report(`${service.name}: requests for a sync with nothing new`, length, fewest, length <= fewest);
  }
}

export default async function ({ report }) {
  await inWorld((world) => countIdleRequests(world, report));
  for (const database of ["SQLite", ...(hasPostgres() ? ["PostgreSQL"] : [])]) {
    await inWorld((world) => timeReads(world, database, report));
  }
}
