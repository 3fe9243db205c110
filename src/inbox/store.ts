import type { Actor } from "./actor.ts";
import type { Inbox, Item } from "./item.ts";
import type { Project } from "./project.ts";
import type { Action, Change } from "./rules/action.ts";
import { noSuchItem } from "./rules/close.ts";

/** A project's list, or why it cannot be read. One bad file never hides the others, and is never shown as empty. */
export type Listed = { project: Project } & (
  | { inbox: Inbox; fault?: undefined }
  | { inbox?: undefined; fault: string }
);

export interface RepairedFile {
  file: string;
  backup: string;
  saved: number;
}

/** Where inboxes are kept. Every failure is an InboxError. */
export interface Store {
  /** Returns the same object for as long as nothing changes, so it is cheap to poll and to compare. */
  read(project: Project): Promise<Inbox>;
  /** Resolves only once the change is stored. */
  dispatch(project: Project, action: Action, actor: Actor): Promise<Change>;
  /** An item by its number, archived or not. */
  find(project: Project, n: number): Promise<Item | undefined>;
  /** Up to `limit` closed items, the latest first. */
  history(project: Project, limit: number): Promise<Item[]>;
  projects(): Promise<Listed[]>;
  repair(project: Project): Promise<RepairedFile[]>;
  /** The file or address that holds the project's list. */
  locationOf(project: Project): string;
  /** What the person should know beside the project's list. It never fails. */
  noticeFor?(project: Project): Promise<string | undefined>;
}

/** A store that can say when it changes. */
export interface LiveStore extends Store {
  /** Resolves once changes are being noticed, with the function that stops it. No key means any project. */
  watch(onChange: (key?: string) => void): Promise<() => Promise<void>>;
}

/** Someone at work on one project's inbox: what every tool, command and view is given. */
export interface Caller {
  store: Store;
  project: Project;
  actor: Actor;
}

export const dispatch = ({ store, project, actor }: Caller, action: Action): Promise<Change> =>
  store.dispatch(project, action, actor);

/** Every project's list, with the caller's own gathered from its other spellings first. */
export async function listAllProjects({ store, project }: Caller): Promise<Listed[]> {
  // If that read fails, the listing holds the same fault.
  await store.read(project).catch(() => undefined);
  return store.projects();
}

export async function requireItem({ store, project }: Caller, n: number): Promise<Item> {
  const item = await store.find(project, n);
  if (item) return item;
  throw noSuchItem(await store.read(project), n);
}
