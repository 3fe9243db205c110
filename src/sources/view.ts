import { isoOf, timeOf } from "../inbox/item.ts";
import { excerpt, plural } from "../inbox/text.ts";
import { ageOf, agoOf, durationOf, exactDurationOf, snoozeLeftOf } from "../inbox/view/durations.ts";
import { isWebLink } from "../inbox/view/facts.ts";
import { DEFAULT_SNOOZE_MS, KEYS } from "../inbox/view/offers.ts";
import {
  type ActionType,
  type Notification,
  type NotificationAction,
  SOURCE_LABELS,
  type SourceName,
  type SourceStatus,
  type SourceTask,
  type TaskLink,
  WAITING,
} from "./model.ts";
import type { SyncReport } from "./sync.ts";

/** The rows, keys and actions that every surface shows for notifications. A browser can import this file. */

export const NO_SOURCES = "No source is connected. Run: agent-inbox source add github (or linear, slack, todoist)";

export const NO_NOTIFICATIONS = "When a source has news for you, it appears here.";

export interface NotificationRowView {
  id: string;
  isUnread: boolean;
  source: string;
  title: string;
  /** Where it is from, and why it came. */
  facts: string[];
  /** What has been done about it. A narrow screen shows these before the facts. */
  marks: string[];
  hasFailure: boolean;
  age: string;
}

/** `review_requested` and `issueNewComment` as words, so that a reason we have never seen reads as well as any. */
export const reasonInWords = (reason: string): string => reason.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();

const FAILURE_MARKS: Record<ActionType, string> = {
  mark_read: "mark read failed",
  delete: "delete failed",
  unsubscribe: "unsubscribe failed",
  snooze_until: "snooze failed",
  create_task: "task failed",
  update_task: "task change failed",
};

function taskMarkOf({ provider, status, isQueued, itemNumber, projectName }: TaskLink): string {
  if (provider === "inbox") return `item ${itemNumber} in ${projectName}`;
  if (status !== "Active") return `task ${status.toLowerCase()}`;
  return isQueued ? "task queued" : `task in ${SOURCE_LABELS[provider]}`;
}

export function rowOf(notification: Notification, now: number): NotificationRowView {
  const { id, status, source, title, place, reason, snoozedUntil, updatedAt } = notification;
  const { tasks = [], failedActions = [] } = notification;
  return {
    id,
    isUnread: status === "Unread",
    source: SOURCE_LABELS[source],
    title,
    facts: [...(place ? [place] : []), reasonInWords(reason)],
    marks: [
      ...failedActions.map((type) => FAILURE_MARKS[type]),
      ...tasks.map(taskMarkOf),
      ...(timeOf(snoozedUntil) > now ? [snoozeLeftOf(snoozedUntil, now)] : []),
    ],
    hasFailure: failedActions.length > 0,
    age: ageOf(updatedAt, now),
  };
}

/** The notification's own page, then the page of each task that was made of it. */
export const linksOf = ({ url, tasks = [] }: Notification): { label?: string; url: string }[] => [
  ...(url ? [{ url }] : []),
  ...tasks.flatMap(({ url, status }) => (url && status !== "Deleted" ? { label: "Task", url } : [])),
];

/** One line above the list about a source. */
export interface SourceNotice {
  key: string;
  text: string;
  isWarning?: boolean;
  /** Given for failures, which stay until they are dismissed. `target` is for `dismissFailures`. */
  dismiss?: { label: string; target: { source: SourceName; id?: number } };
}

/** A source's error, then its refused actions, then its warning. */
export function noticesOf({ source, error, warning, failures, olderFailures }: SourceStatus): SourceNotice[] {
  const notices: (SourceNotice | "" | false | undefined)[] = [
    error && { key: `${source} error`, text: error },
    ...failures.map(({ id, text }) => ({
      key: `${source} ${id}`,
      text,
      dismiss: { label: "Dismiss", target: { source, id } },
    })),
    olderFailures > 0 && {
      key: `${source} older`,
      text: `${SOURCE_LABELS[source]} also refused ${plural(olderFailures, "earlier action")}.`,
      dismiss: { label: "Dismiss all", target: { source } },
    },
    warning && { key: `${source} warning`, text: warning, isWarning: true },
  ];
  return notices.filter((notice): notice is SourceNotice => Boolean(notice));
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

/** Whether an action takes its row off the list. Such an action is delayed, so that it can be undone. */
export const hidesRow = ({ type }: NotificationAction): boolean => type !== "mark_read";

/** The keys that act on the list as a whole, beside the inbox's own for moving. */
export const NOTIFICATION_KEYS = { sync: "r" } as const;

export const NOTIFICATION_LEGEND = [
  ["o", "Open it in the browser, and mark it read"],
  ["m", "Mark read"],
  ["x", "Delete. It returns when there is news"],
  ["U", "Unsubscribe. A mention brings it back"],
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
  snooze_until: `Snoozed for ${exactDurationOf(DEFAULT_SNOOZE_MS)}`,
};

export const receiptOf = ({ type }: NotificationAction, { title }: Notification): string =>
  `${RECEIPTS[type]}: ${excerpt(title, 36)}`;

export function taskReceiptOf({ provider, itemNumber, projectName, isQueued, title }: SourceTask): string {
  if (provider === "inbox") return `It is item ${itemNumber} in ${projectName}`;
  const label = SOURCE_LABELS[provider];
  return isQueued ? `Queued for ${label}: ${excerpt(title, 36)}` : `It is a task in ${label}`;
}

export function summaryOf({
  source,
  changed,
  sent,
  queued,
  superseded,
  failures,
  restingMs,
  error,
}: SyncReport): string {
  const rest = restingMs && `asks not to be polled for another ${durationOf(restingMs)}`;
  const parts = [
    changed > 0 ? `${changed} new or changed` : error ? "failed" : rest || "nothing new",
    sent > 0 && `${plural(sent, "action")} sent`,
    failures.length > 0 && `${plural(failures.length, "action")} refused`,
    superseded > 0 && `${superseded} back with news`,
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
