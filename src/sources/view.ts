import { isoOf, timeOf } from "../inbox/item.ts";
import { plural } from "../inbox/text.ts";
import { ageOf, DEFAULT_SNOOZE_MS, durationOf } from "../inbox/view.ts";
import { type Notification, type NotificationAction, SOURCE_LABELS, type SourceStatus, WAITING } from "./model.ts";

/** What people see of their notifications, on any surface. A browser can import this file. */

export const NO_SOURCES = "No source is connected. Run: agent-inbox source add github (or linear, slack, todoist)";

export const tabLabelOf = (unread: number): string => `Notifications${unread > 0 ? ` (${unread})` : ""}`;

export interface NotificationRowView {
  id: string;
  isUnread: boolean;
  source: string;
  title: string;
  /** Where it is from, why it came, and what has been done about it. */
  marks: string[];
  age: string;
}

/** `review_requested` and `issueNewComment` as words, so that a reason we have never seen reads as well as any. */
const reasonOf = (reason: string): string => reason.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();

export function rowOf(notification: Notification, now: number): NotificationRowView {
  const { id, status, source, title, place, reason, taskId, snoozedUntil, updatedAt } = notification;
  const marks = [
    place,
    reasonOf(reason),
    taskId && "has a task",
    timeOf(snoozedUntil) > now && `snoozed for ${durationOf(timeOf(snoozedUntil) - now)}`,
  ];
  return {
    id,
    isUnread: status === "Unread",
    source: SOURCE_LABELS[source],
    title,
    marks: marks.filter((mark): mark is string => Boolean(mark)),
    age: ageOf(updatedAt, now),
  };
}

/** Something that the person can do to a notification with one press. */
export interface NotificationOffer {
  verb: "open" | "read" | "delete" | "unsubscribe" | "snooze" | "task" | "item";
  key: string;
  label: string;
  /** For `actOnNotification`. */
  action?: NotificationAction;
  /** For `createTask`. */
  provider?: "todoist" | "inbox";
  /** For `open`. */
  url?: string;
}

export function offersFor(notification: Notification, sources: SourceStatus[], now: number): NotificationOffer[] {
  const { status, url } = notification;
  const isWaiting = WAITING.includes(status);
  const read = status === "Unread" ? ({ type: "mark_read" } as const) : undefined;
  const snooze = { type: "snooze_until", until: isoOf(now + DEFAULT_SNOOZE_MS) } as const;
  const hasTodoist = sources.some(({ source }) => source === "todoist");
  const offers: (NotificationOffer | false)[] = [
    url !== undefined && { verb: "open", key: "o", label: "Open", url, action: read },
    read !== undefined && { verb: "read", key: "m", label: "Mark read", action: read },
    isWaiting && { verb: "delete", key: "x", label: "Delete", action: { type: "delete" } },
    status !== "Unsubscribed" && {
      verb: "unsubscribe",
      key: "U",
      label: "Unsubscribe",
      action: { type: "unsubscribe" },
    },
    isWaiting && { verb: "snooze", key: "s", label: "Snooze", action: snooze },
    hasTodoist && { verb: "task", key: "t", label: "Make a task", provider: "todoist" },
    { verb: "item", key: "i", label: "Make an item", provider: "inbox" },
  ];
  return offers.filter((offer) => offer !== false);
}

/** The keys that act on the list as a whole, beside the inbox's own for moving. */
export const NOTIFICATION_KEYS = { sync: "r" } as const;

/** How a source is doing, as in "GitHub · octo · synced 3m ago · 2 actions queued". Its error goes on a line below. */
export function standingOf({ source, account, syncedAt, queued }: SourceStatus, now: number): string[] {
  const age = syncedAt && ageOf(syncedAt, now);
  return [
    SOURCE_LABELS[source],
    account,
    age ? `synced ${age === "now" ? "just now" : `${age} ago`}` : "never synced",
    ...(queued > 0 ? [`${plural(queued, "action")} queued`] : []),
  ];
}
