/** The types of the sources' notifications and tasks. A browser can import this file. Times are ISO 8601. */

export const SOURCE_LABELS = { github: "GitHub", linear: "Linear", slack: "Slack", todoist: "Todoist" } as const;
export type SourceName = keyof typeof SOURCE_LABELS;
export const SOURCE_NAMES = Object.keys(SOURCE_LABELS) as SourceName[];

export const NOTIFICATION_STATUSES = ["Unread", "Read", "Deleted", "Unsubscribed"] as const;
export type NotificationStatus = (typeof NOTIFICATION_STATUSES)[number];

/** The statuses of the notifications that are listed by default. */
export const WAITING: readonly NotificationStatus[] = ["Unread", "Read"];

export const TASK_STATUSES = ["Active", "Done", "Deleted"] as const;
export type SourceTaskStatus = (typeof TASK_STATUSES)[number];

/** 1 is the highest. */
export type TaskPriority = 1 | 2 | 3 | 4;

/** Where a task lives: in a source, or as an item in a project's inbox. */
export type TaskProvider = SourceName | "inbox";

export interface Notification {
  id: string;
  source: SourceName;
  status: NotificationStatus;
  title: string;
  body?: string;
  /** Why it came, in the source's own word: `review_requested`, `issueMention`. */
  reason: string;
  /** The repository, issue or channel. */
  place?: string;
  url?: string;
  updatedAt: string;
  snoozedUntil?: string;
  /** Its Todoist task if it has one, else its item's. */
  taskId?: string;
  /** What was made of it: at most one task for each provider. */
  tasks?: TaskLink[];
  /** Actions on it that the source refused, and whose failures have not been dismissed. */
  failedActions?: ActionType[];
}

export type TaskLink = Pick<
  SourceTask,
  "id" | "provider" | "status" | "isQueued" | "url" | "itemNumber" | "projectName"
>;

export interface TaskFields {
  title: string;
  body: string;
  status: SourceTaskStatus;
  priority: TaskPriority;
  /** A day (`2030-05-17`) or a moment. */
  dueAt: string | null;
  projectName: string | null;
}

export interface SourceTask extends TaskFields {
  id: string;
  provider: TaskProvider;
  url?: string;
  /** Its number in the inbox, when it is an item. */
  itemNumber?: number;
  /** Set while its source has yet to make it. */
  isQueued?: true;
}

export type NotificationAction =
  { type: "mark_read" | "delete" | "unsubscribe" } | { type: "snooze_until"; until: string };

export type TaskAction =
  { type: "create_task"; task: TaskFields } | { type: "update_task"; patch: Partial<TaskFields> };

export type ActionType = (NotificationAction | TaskAction)["type"];

/** Which notifications an action changes, and into what. On the others it does nothing, so a retry is harmless. */
export const EFFECTS: Record<
  NotificationAction["type"],
  { from: readonly NotificationStatus[]; to?: NotificationStatus }
> = {
  mark_read: { from: ["Unread"], to: "Read" },
  delete: { from: WAITING, to: "Deleted" },
  unsubscribe: { from: [...WAITING, "Deleted"], to: "Unsubscribed" },
  snooze_until: { from: WAITING },
};

export interface Paged<Row> {
  rows: Row[];
  /** Absent on the last page. */
  nextPageToken?: string;
}

/** The actions of one type that a source refused for one cause. `text` names the latest titles, and the cause. */
export interface FailureGroup {
  id: number;
  text: string;
  at: string;
}

/** A connected source. It never holds the token. */
export interface SourceStatus {
  source: SourceName;
  account: string;
  baseUrl: string;
  syncedAt?: string;
  /** Why the last sync failed, or why actions are still queued. */
  error?: string;
  /** What the token cannot see, although the sync works. */
  warning?: string;
  /** The latest failures that have not been dismissed, and how many refused actions they leave out. */
  failures: FailureGroup[];
  olderFailures: number;
  /** Actions that have yet to reach the source. */
  queued: number;
}

/** A page of notifications, with the counts and the sources that a tab shows around it. */
export interface NotificationsPage extends Paged<Notification> {
  sources: SourceStatus[];
  unread: number;
  read: number;
}
