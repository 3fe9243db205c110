import * as z from "zod";
import { whole } from "../arguments/shapes.ts";
import { isRecord } from "../inbox/arguments.ts";
import { NOTIFICATION_STATUSES, SOURCE_NAMES, TASK_STATUSES, type TaskPriority } from "./model.ts";

/** The names, descriptions and arguments of the sources' tools. What they do is in tool-handlers.ts. */

/** One of these words, in any letter case, with or without its underscores. */
function looseEnum<const Word extends string>(words: readonly Word[]) {
  const normalized = (text: unknown): string =>
    String(text)
      .toLowerCase()
      .replace(/[\s_-]/g, "");
  return z.preprocess(
    (given) => words.find((each) => normalized(each) === normalized(given)) ?? given,
    z.enum(words, `must be one of ${words.join(", ")}`),
  );
}

const TIME_EXAMPLE = "a time with its zone, like 2030-05-17T09:00:00Z";
const DateTime = z.iso.datetime({ offset: true });
/** Seconds are often left out. A time with no zone would mean different things here and on a server. */
const withSeconds = (text: string): string => text.replace(/(T\d\d:\d\d)(?=Z|[+-])/, "$1:00");
const isDateTime = (text: string): boolean => DateTime.safeParse(text).success;

const dateTime = z
  .string()
  .trim()
  .overwrite(withSeconds)
  .refine(isDateTime, `must be ${TIME_EXAMPLE}`)
  .transform((text) => new Date(text).toISOString());

const due = z
  .string()
  .trim()
  .overwrite(withSeconds)
  .refine(
    (text) => /^none$/i.test(text) || z.iso.date().safeParse(text).success || isDateTime(text),
    `must be a day like 2030-05-17, ${TIME_EXAMPLE}, or none`,
  )
  .transform((text) => (/^none$/i.test(text) ? null : text));

const id = z.string().trim().max(100, "is too long for an id");
const flag = z.boolean().optional();
const statuses = z.array(looseEnum(NOTIFICATION_STATUSES)).optional();
const sources = z.array(looseEnum(SOURCE_NAMES)).optional();
const source = looseEnum(SOURCE_NAMES).optional();
const status = looseEnum(TASK_STATUSES).optional();

const TASK_FIELDS = {
  title: z.string().optional(),
  body: z.string().optional(),
  project_name: z.string().optional(),
  due_at: due.optional(),
  priority: z
    .preprocess(
      (given) => Number(String(given).replace(/^p/i, "")),
      whole(1, 4).transform((priority) => priority as TaskPriority),
    )
    .optional(),
};

/** Models send `null` or `""` for what they leave out. Only a body can be emptied that way. */
const fields = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess(
    (given) =>
      isRecord(given)
        ? Object.fromEntries(
            Object.entries(given).filter(([name, value]) => value !== null && (value !== "" || name === "body")),
          )
        : given,
    z.strictObject(shape, `may hold only ${Object.keys(shape).join(", ")}`),
  );

function tool<Shape extends z.ZodRawShape>(access: "read" | "write", description: string, shape: Shape) {
  return { access, description, shape: z.object(shape) };
}

/** The names and arguments are those of Universal Inbox's MCP server. A `read` tool makes no request unless asked to sync. */
export const SOURCE_TOOLS = {
  list_notifications: tool(
    "read",
    "The user's notifications as last synced, newest first; Unread and Read by default.",
    {
      status: statuses,
      sources,
      include_snoozed_notifications: flag,
      order_by: looseEnum(["UpdatedAtDesc", "UpdatedAtAsc"]).optional(),
      page_token: id.optional(),
      task_id: id.optional(),
      trigger_sync: flag,
    },
  ),
  get_notification: tool("read", "One notification, with its body.", { notification_id: id }),
  list_tasks: tool("read", "Tasks by priority, then due date; Active by default.", {
    status,
    only_synced_tasks: flag,
    page_token: id.optional(),
    trigger_sync: flag,
  }),
  get_task: tool("read", "One task, with its body.", { task_id: id }),
  search_tasks: tool("read", "Tasks that hold all of these words.", { matches: z.string() }),
  act_on_notification: tool("write", "Act here and at the source. Pass updated_at as listed, to spare later news.", {
    notification_id: id,
    action: looseEnum(["mark_read", "delete", "unsubscribe", "snooze_until"]),
    snoozed_until: dateTime.optional(),
    updated_at: dateTime.optional(),
  }),
  bulk_act_notifications: tool("write", "Act on all unsnoozed notifications that match. Needs a filter.", {
    statuses,
    sources,
    action: looseEnum(["mark_read", "delete", "unsubscribe"]),
  }),
  create_task_from_notification: tool(
    "write",
    "Make a task: in Todoist if connected, else in the user's inbox. Priority 1 is highest.",
    {
      notification_id: id,
      task_creation: fields({
        ...TASK_FIELDS,
        task_provider_kind: looseEnum(["todoist", "inbox"]).optional(),
      }).optional(),
    },
  ),
  update_task: tool("write", 'Change a task, here and at its source. due_at is ISO 8601, or "none".', {
    task_id: id,
    patch: fields({ status, ...TASK_FIELDS }),
  }),
  sync_notifications: tool("write", "Fetch notifications, and send queued actions.", { source }),
  sync_tasks: tool("write", "Fetch tasks, and send queued actions.", { source }),
};

export type SourceToolName = keyof typeof SOURCE_TOOLS;
export type SourceToolInput<Name extends SourceToolName> = z.output<(typeof SOURCE_TOOLS)[Name]["shape"]>;
