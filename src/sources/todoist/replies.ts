import type { SyncError, SyncResponse } from "@doist/todoist-sdk";
import * as z from "zod";
import type { TaskPriority } from "../model.ts";
import { partOf, type RemoteTask } from "../source.ts";

/** The parts of Todoist's replies that are read, and their conversion to tasks. */

type SnakeKey<Key> = Key extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${SnakeKey<Rest>}`
  : Key;

/** One of the SDK's types, as it is on the wire. */
export type Wire<Type> = Type extends (infer Entry)[]
  ? Wire<Entry>[]
  : Type extends object
    ? { [Key in keyof Type as SnakeKey<Key>]: Wire<Type[Key]> }
    : Type;

const Project = z.object({
  id: z.string(),
  name: z.string(),
  is_archived: z.boolean().optional(),
  is_deleted: z.boolean().optional(),
});

const Item = z.object({
  id: z.string(),
  project_id: z.string().nullish(),
  content: z.string().nullish(),
  description: z.string().nullish(),
  priority: z.number().nullish(),
  checked: z.boolean().nullish(),
  is_deleted: z.boolean().nullish(),
  due: z.object({ date: z.string() }).nullish(),
});

export const Synced = partOf<Wire<SyncResponse>>()(
  z.object({
    sync_token: z.string(),
    full_sync: z.boolean(),
    items: z.array(Item),
    projects: z.array(Project).optional(),
  }),
  // This one is in the API's reference but not in the SDK.
).extend({ full_sync_date_utc: z.string().nullish() });

export const Identity = partOf<Wire<SyncResponse>>()(
  z.object({ user: z.object({ id: z.string(), email: z.string() }) }),
);

export const Projects = z.object({
  results: z.array(Project.extend({ inbox_project: z.boolean().optional() })),
  next_cursor: z.string().nullish(),
});

export const ErrorReply = partOf<Wire<SyncError>>()(
  z.object({ error: z.string(), http_code: z.number().optional() }),
).extend({ error_extra: z.object({ retry_after: z.number().optional() }).nullish() });

export const CommandResults = z.object({
  sync_status: z.record(z.string(), z.union([z.literal("ok"), ErrorReply])),
  temp_id_mapping: z.record(z.string(), z.string()).optional(),
});

/** Converts a priority in either direction: Todoist's highest is 4, and ours is 1. */
export const invertedPriority = (priority: number): TaskPriority =>
  Math.min(Math.max(5 - Math.round(priority), 1), 4) as TaskPriority;

export const taskOf = (item: z.output<typeof Item>, projects: Record<string, string>): RemoteTask => ({
  remoteId: item.id,
  ref: {},
  title: item.content ?? "",
  body: item.description ?? "",
  url: `https://app.todoist.com/app/task/${encodeURIComponent(item.id)}`,
  status: item.is_deleted ? "Deleted" : item.checked ? "Done" : "Active",
  priority: invertedPriority(item.priority ?? 1),
  dueAt: item.due?.date ?? null,
  projectName: projects[item.project_id ?? ""] ?? null,
});
