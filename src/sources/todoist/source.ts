import { createHash } from "node:crypto";
import type { SyncCommandsMap, SyncRequest } from "@doist/todoist-sdk";
import type * as z from "zod";
import { isoOf } from "../../inbox/item.ts";
import { DAY, SECOND } from "../../inbox/limits.ts";
import { comparableText } from "../../inbox/text.ts";
import { type ApiCall, problemKindOf } from "../http.ts";
import type { SourceTaskStatus, TaskFields } from "../model.ts";
import type { Source, SourceFeed } from "../source.ts";
import { type Problem, SourceError } from "../source-error.ts";
import {
  CommandResults,
  ErrorReply,
  Identity,
  invertedPriority,
  Projects,
  Synced,
  taskOf,
  type Wire,
} from "./replies.ts";

/** Todoist: the person's tasks, read and changed through its sync endpoint. */

/** `item_close` is in the API's reference but not in the SDK. Unlike `item_complete`, it moves a recurring task on. */
type Commands = Wire<SyncCommandsMap> & { item_close: { id: string } };

const EVERYTHING = "*";

const read = (call: ApiCall, json: Wire<SyncRequest>) => call("sync", { json });

/** A full sync that is older than this has missed something. */
const LAG_MS = 5 * SECOND;

const latestOf = <Each extends { id: string }>(earlier: Each[] = [], later: Each[] = []): Each[] => [
  ...new Map([...earlier, ...later].map((each) => [each.id, each])).values(),
];

/** Reads the changes since a token. A large account's full sync can be an old copy, so that is brought up to date. */
async function changesSince(call: ApiCall, sync_token: string, mayLag = true): Promise<z.output<typeof Synced>> {
  const reply = await read(call, { sync_token, resource_types: ["items", "projects"] });
  const copy = reply.read(Synced);
  if (!(mayLag && copy.full_sync && reply.at - Date.parse(copy.full_sync_date_utc ?? "") > LAG_MS)) return copy;
  const { items, projects, ...rest } = await changesSince(call, copy.sync_token, false);
  return { ...rest, full_sync: true, items: latestOf(copy.items, items), projects: latestOf(copy.projects, projects) };
}

/** One request gives all that changed since the token, and every active task when there is none. */
const items: SourceFeed<{ token: string; projects: Record<string, string> }, typeof EVERYTHING> = {
  gives: ["tasks"],
  fullPassEveryMs: DAY,
  async page({ call }, checkpoint, next) {
    const reply = await changesSince(call, next ?? checkpoint?.token ?? EVERYTHING);
    const known = reply.full_sync ? {} : (checkpoint?.projects ?? {});
    const changed = reply.projects ?? [];
    const projects = { ...known, ...Object.fromEntries(changed.map(({ id, name }) => [id, name])) };
    // When a project is renamed, archived or deleted, its tasks may not count as changed.
    const isStale = changed.some(
      ({ id, name, is_archived, is_deleted }) => id in known && (is_archived || is_deleted || known[id] !== name),
    );
    return {
      tasks: reply.items.map((item) => taskOf(item, projects)),
      next: isStale ? EVERYTHING : undefined,
      checkpoint: { token: reply.sync_token, projects },
      absent: reply.full_sync ? { tasks: "Done" } : undefined,
    };
  },
};

function problemOf({ error, http_code = 400, error_extra }: z.output<typeof ErrorReply>): Problem {
  const kind = problemKindOf(http_code);
  return { kind, detail: error, waitMs: (kind === "limited" && (error_extra?.retry_after ?? 0) * SECOND) || undefined };
}

/** A command's uuid, which is the same whenever the action is sent again. Todoist runs each uuid once. */
const uuidOf = (key: string, purpose: string): string =>
  createHash("sha256")
    .update(`${key} ${purpose}`)
    .digest("hex")
    .replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");

/** Runs one command, and resolves with the id of what it made. */
async function run<Type extends keyof Commands>(call: ApiCall, key: string, type: Type, args: Commands[Type]) {
  const uuid = uuidOf(key, type);
  const temp_id = type.endsWith("_add") ? uuidOf(uuid, "temporary") : undefined;
  const reply = (await call("sync", { json: { commands: [{ type, uuid, temp_id, args }] } })).read(CommandResults);
  const status = reply.sync_status[uuid] ?? { error: "it says nothing of the command", http_code: 500 };
  if (status !== "ok") throw new SourceError("todoist", problemOf(status));
  return temp_id && reply.temp_id_mapping?.[temp_id];
}

/** The project of that name, made if there is none. No name means Todoist's Inbox. */
async function projectFor(call: ApiCall, key: string, name: string | null): Promise<string> {
  let cursor: string | undefined;
  do {
    const { results, next_cursor } = (await call("projects", { query: { limit: 200, cursor } })).read(Projects);
    const found = results.find((project) =>
      name ? comparableText(project.name) === comparableText(name) : project.inbox_project,
    );
    if (found) return found.id;
    cursor = (next_cursor !== cursor && next_cursor) || undefined;
  } while (cursor);
  const made = name && (await run(call, key, "project_add", { name }));
  if (made) return made;
  throw new SourceError("todoist", { kind: "refused", detail: `it has no project ${name ?? "Inbox"}` });
}

/** A day stays a day. A moment goes in UTC, to the second. */
const dateOf = (dueAt: string): string => (dueAt.includes("T") ? `${isoOf(Date.parse(dueAt)).slice(0, 19)}Z` : dueAt);

const argumentsOf = ({ title, body, priority, dueAt }: Partial<TaskFields>) => ({
  content: title,
  description: body,
  priority: priority && invertedPriority(priority),
  due: typeof dueAt === "string" ? { date: dateOf(dueAt) } : dueAt,
});

const STATUS_COMMANDS = {
  Active: "item_uncomplete",
  Done: "item_close",
  Deleted: "item_delete",
} as const satisfies Record<SourceTaskStatus, keyof Commands>;

export const todoist: Source = {
  baseUrl: "https://api.todoist.com/api/v1",
  tokenHelp: "The API token from Settings > Integrations > Developer.",
  headers: (token) => ({ authorization: `Bearer ${token}` }),
  problemIn({ status, body }) {
    const { data } = ErrorReply.safeParse(body);
    return data && status >= 400 ? problemOf({ ...data, http_code: status }) : undefined;
  },
  feeds: { items },

  async identify(call) {
    const { user } = (await read(call, { sync_token: EVERYTHING, resource_types: ["user"] })).read(Identity);
    return { id: user.id, name: user.email, site: "https://app.todoist.com/" };
  },

  async createTask({ call }, task, key) {
    const project_id = task.projectName ? await projectFor(call, key, task.projectName) : undefined;
    return run(call, key, "item_add", { ...argumentsOf(task), content: task.title, project_id });
  },

  async updateTask({ call }, { remoteId: id }, { status, projectName, ...fields }, key) {
    // A task has to be open to be edited.
    if (status === "Active") await run(call, key, STATUS_COMMANDS[status], { id });
    if (Object.keys(fields).length > 0) await run(call, key, "item_update", { id, ...argumentsOf(fields) });
    if (projectName !== undefined) {
      await run(call, key, "item_move", { id, project_id: await projectFor(call, key, projectName) });
    }
    if (status && status !== "Active") await run(call, key, STATUS_COMMANDS[status], { id });
  },
};
