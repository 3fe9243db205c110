import { isoOf, timeOf } from "../inbox/item.ts";
import { excerpt, plural } from "../inbox/text.ts";
import { ageOf, agoOf, durationOf, snoozeLeftOf, spellDuration } from "../inbox/view/durations.ts";
import { isWebLink } from "../inbox/view/facts.ts";
import { DEFAULT_SNOOZE_MS, KEYS } from "../inbox/view/offers.ts";
import {
  type Notification,
  type NotificationAction,
  SOURCE_LABELS,
  type SourceStatus,
  type Task,
  WAITING,
} from "./model.ts";
import type { SyncReport } from "./sync.ts";

/** What people see of their notifications, on any surface. A browser can import this file. */

export const NO_SOURCES = "No source is connected. Run: agent-inbox source add github (or linear, slack, todoist)";

export const NO_NOTIFICATIONS = "When a source has news for you, it appears here.";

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
    timeOf(snoozedUntil) > now && snoozeLeftOf(snoozedUntil, now),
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
    url !== undefined && isWebLink(url) && { verb: "open", key: "o", label: "Open", url, action: read },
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

/** These wait a moment before they are stored, so that a slip can be undone. */
export const hidesRow = ({ type }: NotificationAction): boolean => type !== "mark_read";

/** The keys that act on the list as a whole, beside the inbox's own for moving. */
export const NOTIFICATION_KEYS = { sync: "r" } as const;

export const NOTIFICATION_LEGEND = [
  ["o", "Open it in the browser, and mark it read"],
  ["m", "Mark read"],
  ["x", "Delete. It returns when there is news"],
  ["U", "Unsubscribe. It never returns"],
  ["s", "Snooze for an hour"],
  ["t", "Make a task in Todoist"],
  ["i", "Make an item in the inbox"],
  [KEYS.undo, "Undo x, U or s, within 3 s"],
  [NOTIFICATION_KEYS.sync, "Sync now"],
] as const;

const RECEIPTS: Record<NotificationAction["type"], string> = {
  mark_read: "Marked read",
  delete: "Deleted",
  unsubscribe: "Unsubscribed",
  snooze_until: `Snoozed for ${spellDuration(DEFAULT_SNOOZE_MS)}`,
};

export const receiptOf = ({ type }: NotificationAction, { title }: Notification): string =>
  `${RECEIPTS[type]}: ${excerpt(title, 36)}`;

export const taskReceiptOf = ({ provider, itemNumber, projectName }: Task): string =>
  provider === "inbox" ? `It is item ${itemNumber} in ${projectName}` : `It is a task in ${SOURCE_LABELS[provider]}`;

export function summaryOf({ source, changed, sent, queued, restingMs, error }: SyncReport): string {
  const rest = restingMs && `asks not to be polled for another ${durationOf(restingMs)}`;
  const parts = [
    changed > 0 ? `${changed} new or changed` : error ? "failed" : rest || "nothing new",
    sent > 0 && `${plural(sent, "action")} sent`,
    queued > 0 && `${plural(queued, "action")} still queued`,
  ];
  return `${SOURCE_LABELS[source]}: ${parts.filter(Boolean).join(", ")}`;
}

/** How a source is doing, as in "GitHub · octo · synced 3m ago · 2 actions queued". Its error goes on a line below. */
export function statusFactsOf({ source, account, syncedAt, queued }: SourceStatus, now: number): string[] {
  return [
    SOURCE_LABELS[source],
    account,
    syncedAt ? `synced ${agoOf(syncedAt, now)}` : "never synced",
    ...(queued > 0 ? [`${plural(queued, "action")} queued`] : []),
  ];
}
