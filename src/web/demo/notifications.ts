import { type Inbox, isoOf, timeOf } from "../../inbox/item.ts";
import { MINUTE } from "../../inbox/limits.ts";
import { apply } from "../../inbox/rules/apply.ts";
import { parseRequest } from "../../inbox/rules/request.ts";
import { projectName } from "../../inbox/view/names.ts";
import {
  EFFECTS,
  type Notification,
  type NotificationAction,
  type NotificationsPage,
  type TaskLink,
  type TaskProvider,
  WAITING,
} from "../../sources/model.ts";

/** The demo's sample notifications, and the routes that answer for them in the browser. */

const ago = (minutes: number): string => isoOf(Date.now() - minutes * MINUTE);

const SAMPLES = [
  [6, "github", "review_requested", "acme/shop#482", "Retry failed webhooks with a backoff"],
  [25, "slack", "mention", "support in #orders", "@you is the refund fix going out today?"],
  [70, "linear", "issueNewComment", "SHOP-217", "Checkout times out on large carts", "It starts at about 200 lines."],
  [190, "github", "ci_activity", "acme/api", "The nightly build failed on main"],
  [1500, "linear", "issueAssignedToYou", "SHOP-203", "Show the delivery date on the order page"],
] as const;

const all: Notification[] = SAMPLES.map(([minutes, source, reason, place, title, body], index) => ({
  id: `notification-${index}`,
  status: index < 3 ? "Unread" : "Read",
  updatedAt: ago(minutes),
  url: `https://${source}.example/${index + 1}`,
  ...{ source, reason, place, title, body },
}));

const sources = (["github", "linear", "slack", "todoist"] as const).map((source) => ({
  source,
  account: "demo",
  baseUrl: "",
  syncedAt: ago(0),
  queued: 0,
  failures: [],
  olderFailures: 0,
}));

const waiting = (withSnoozed = false): Notification[] =>
  all.filter((each) => WAITING.includes(each.status) && (withSnoozed || timeOf(each.snoozedUntil) < Date.now()));

export const unread = (): number => waiting().filter(({ status }) => status === "Unread").length;

function act(id: string, { action }: { action: NotificationAction }): Notification {
  const notification = all.find((each) => each.id === id) as Notification;
  notification.status = EFFECTS[action.type].to ?? notification.status;
  if (action.type === "snooze_until") notification.snoozedUntil = action.until;
  return notification;
}

export const notificationRoutes = (inboxes: Map<string, Inbox>) => ({
  "GET notifications"(_: string, __: unknown, path: string): NotificationsPage {
    const query = new URLSearchParams(path.split("?")[1]);
    const rows = waiting(query.has("snoozed")).filter(({ source }) => source === (query.get("source") ?? source));
    return { sources, rows: structuredClone(rows), unread: unread(), read: waiting().length - unread() };
  },
  "POST notifications/*/actions": act,
  "POST notifications/*/task"(id: string, { provider, project = "" }: { provider: TaskProvider; project?: string }) {
    const notification = act(id, { action: { type: "mark_read" } });
    const task: TaskLink = { id, provider, status: "Active", projectName: null };
    const before = inboxes.get(project);
    if (before) {
      const request = parseRequest({ title: notification.title, detail: notification.body, link: notification.url });
      const { inbox, items } = apply(
        before,
        { type: "flag", id: id + project, request },
        { role: "person" },
        Date.now(),
      );
      inboxes.set(project, inbox);
      Object.assign(task, { itemNumber: items[0]?.n, projectName: projectName(inbox.project) });
    }
    notification.tasks = [...(notification.tasks ?? []).filter((each) => each.provider !== provider), task];
    return task;
  },
  "POST sync": () => sources.map(({ source }) => ({ source, changed: 0, failures: [] })),
});
