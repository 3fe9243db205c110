import type * as z from "zod";
import type { ApiCall, ApiReply } from "./http.ts";
import type { NotificationAction, NotificationStatus, SourceTaskStatus, TaskFields } from "./model.ts";
import type { Problem } from "./source-error.ts";

/** The interface that each source implements, and the types of what it gives and takes. */

/** The account that a token belongs to. */
export interface Account {
  id: string;
  name: string;
  /** Where this account's pages are on the web, with a trailing slash. */
  site: string;
  /** The emoji that marks a Slack message for the inbox. */
  reaction?: string;
}

/** What a source is given to work with: the client for its API, which throws SourceError, and the account. */
export interface SourceSession {
  call: ApiCall;
  account: Account;
}

/** What a source needs to find a notification or task again. Stored as JSON. */
export type RemoteTarget = { remoteId: string; ref: Record<string, string | undefined> };

export interface RemoteNotification extends RemoteTarget {
  status: Exclude<NotificationStatus, "Unsubscribed">;
  title: string;
  body?: string;
  reason: string;
  place?: string;
  url?: string;
  /** When the latest news came. Reading or archiving must not move it, or a deleted notification would return. */
  updatedAt: number;
  /** Only from a source that keeps snoozes. */
  snoozedUntil?: number | null;
  /** Too old to be added. It only updates a notification that is already stored. */
  isOld?: boolean;
}

export interface RemoteTask extends RemoteTarget, TaskFields {
  url: string;
}

/** What became of the stored rows that a finished pass did not list. */
export interface AbsentRows {
  notifications?: RemoteNotification["status"];
  tasks?: SourceTaskStatus;
  /** The pass listed only the notifications that were updated after this time. */
  after?: number;
  /** The pass could not list the notifications that have one of these refs. */
  exceptRefs?: RemoteTarget["ref"][];
}

export interface FeedPage<Checkpoint, Cursor> {
  notifications?: RemoteNotification[];
  tasks?: RemoteTask[];
  /** Where the next page starts. Without it this is the last page, and `checkpoint` and `absent` apply. */
  next?: Cursor;
  /** Where the next pass starts. Without it the old checkpoint stays. */
  checkpoint?: Checkpoint;
  absent?: AbsentRows;
  /** How long the source asks us to wait before the next pass. */
  pollIntervalMs?: number;
  /** What the source says that it left out. It shows until a page comes without it. */
  warning?: string;
}

/** One of a source's lists. A pass reads it page by page; checkpoints and cursors are stored as JSON with each page. */
export interface SourceFeed<Checkpoint = unknown, Cursor = unknown> {
  gives: ("notifications" | "tasks")[];
  /** How often to make a pass with no checkpoint, for a list whose changes do not all show since one. */
  fullPassEveryMs?: number;
  /** Read it again just before an action, so that the action covers no news. For a source without `fetchNotification`. */
  isReadBeforeActing?: boolean;
  page(
    session: SourceSession,
    checkpoint: Checkpoint | undefined,
    next: Cursor | undefined,
  ): Promise<FeedPage<Checkpoint, Cursor>>;
  /** Whether the list still has this notification. Asked hourly of a few, for a list too long to read in full. */
  isListed?(session: SourceSession, target: RemoteTarget): Promise<boolean>;
}

/** How a pull request or an issue ended. `words` is the note that a linked item closes with. */
export interface Ending {
  status: "done" | "dropped";
  words: string;
  at: number;
}

/**
 * One service's API, mapped to ours. Every call must be idempotent, because it is made again after a lost reply.
 * `key` is the same both times.
 */
export interface Source {
  baseUrl: string;
  /** Where to get a token, and what it needs to be allowed. */
  tokenHelp: string;
  headers(token: string): Record<string, string>;
  /** Finds an error that this service reports in its own way. Plain HTTP statuses are handled already. */
  problemIn(reply: ApiReply): Problem | undefined;
  identify(call: ApiCall): Promise<Account>;
  feeds: Record<string, SourceFeed>;
  /** The notification as the source has it now. It is asked for just before an action, to look for news. */
  fetchNotification?(session: SourceSession, target: RemoteTarget): Promise<RemoteNotification>;
  /** Stops further news, short of a mention. A delete follows it. */
  unsubscribe?(session: SourceSession, target: RemoteTarget): Promise<void>;
  /** Marks read, deletes or snoozes. Resolves with the notification's new status at the source, if that is certain. */
  act?(
    session: SourceSession,
    target: RemoteTarget,
    action: NotificationAction,
  ): Promise<RemoteNotification["status"] | undefined>;
  /** Resolves with the new task's id, if the source says it. */
  createTask?(session: SourceSession, task: TaskFields, key: string): Promise<string | undefined>;
  updateTask?(session: SourceSession, target: RemoteTarget, patch: Partial<TaskFields>, key: string): Promise<void>;
  /** Finds out whether an item's link has ended. It makes no request for another site's link. `etag` is the last call's. */
  checkLink?(
    session: SourceSession,
    link: string,
    etag?: string,
  ): Promise<{ ending?: Ending; etag?: string } | undefined>;
}

/** The type `Ours`, with `never` wherever it has a key that `Theirs` lacks or gives another type. */
type Matched<Ours, Theirs> = Ours extends null | undefined
  ? Ours
  : Ours extends (infer Entry)[]
    ? Matched<Entry, Theirs extends readonly (infer Their)[] ? NonNullable<Their> : never>[]
    : Ours extends object
      ? { [Key in keyof Ours]: Key extends keyof Theirs ? Matched<Ours[Key], NonNullable<Theirs[Key]>> : never }
      : Extract<Theirs, Ours> extends never
        ? never
        : Ours;

/** Has the compiler check a reply's schema against its maker's published type: `partOf<Theirs>()(schema)`. */
export const partOf =
  <Theirs>() =>
  <Schema extends z.ZodType>(
    schema: Schema & ([z.input<Schema>] extends [Matched<z.input<Schema>, Theirs>] ? unknown : "a mismatch"),
  ): Schema =>
    schema;
