import type * as z from "zod";
import type { Call, Problem, Reply } from "./http.ts";
import type { NotificationAction, NotificationStatus, TaskFields, TaskStatus } from "./model.ts";

/** Whose token it is. */
export interface Account {
  id: string;
  name: string;
  /** Where this account's pages are on the web, with a trailing slash. */
  site: string;
  /** The emoji that marks a Slack message for the inbox. */
  reaction?: string;
}

/** All that a source is given: a way to its own API, which retries and throws Problem, and who it speaks for. */
export interface Session {
  call: Call;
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
}

export interface RemoteTask extends RemoteTarget, TaskFields {
  url: string;
}

export interface Page<Mark, Next> {
  notifications?: RemoteNotification[];
  tasks?: RemoteTask[];
  /** Where the pass goes on. Without it this is the last page, and the rest applies. */
  next?: Next;
  /** Where the next pass starts. Without it the old mark stands. */
  mark?: Mark;
  /** Given when the pass has listed everything: what became of those that it did not list. */
  absent?: { notifications?: RemoteNotification["status"]; tasks?: TaskStatus };
  /** How long the source asks to be left alone. */
  pollIntervalMs?: number;
}

/** One list that is read in passes. Marks and cursors are stored as JSON, each with the page that gave it. */
export interface Feed<Mark = unknown, Next = unknown> {
  gives: ("notifications" | "tasks")[];
  /** A pass with no mark is made this often, for a list whose changes do not all show since a mark. */
  fullPassEveryMs?: number;
  page(session: Session, mark: Mark | undefined, next: Next | undefined): Promise<Page<Mark, Next>>;
}

/** How a pull request or an issue ended. */
export interface Ending {
  status: "done" | "dropped";
  words: string;
  at: number;
}

/**
 * One service's API, mapped to ours. Any call may be made twice, as after a lost reply, and must then do no more.
 * `key` is the same both times.
 */
export interface Source {
  baseUrl: string;
  /** Where to get a token, and what it needs to be allowed. */
  tokenHelp: string;
  headers(token: string): Record<string, string>;
  /** Problem that this service reports in its own way. Plain HTTP statuses need no mention. */
  problemIn(reply: Reply): Problem | undefined;
  identify(call: Call): Promise<Account>;
  feeds: Record<string, Feed>;
  /** Resolves with the status that the source gives the notification from now on, if that is certain. */
  act?(
    session: Session,
    target: RemoteTarget,
    action: NotificationAction,
  ): Promise<RemoteNotification["status"] | undefined>;
  /** Resolves with the new task's id, if the source says it. */
  createTask?(session: Session, task: TaskFields, key: string): Promise<string | undefined>;
  updateTask?(session: Session, target: RemoteTarget, patch: Partial<TaskFields>, key: string): Promise<void>;
  /** Looks at what an item links to; no request is made for a link that leads elsewhere. `etag` comes back next time. */
  follow?(session: Session, link: string, etag?: string): Promise<{ ending?: Ending; etag?: string } | undefined>;
}

/** Ours, with `never` wherever it names a key that theirs lacks, or expects another type. */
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
