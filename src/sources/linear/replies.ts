import * as z from "zod";
import { Time } from "../http.ts";
import type { Priority, TaskStatus } from "../model.ts";
import type { Ending, RemoteNotification, RemoteTask } from "../source.ts";

const id = z.string();
const Named = z.object({ name: z.string(), url: z.string() }).nullish();
const Titled = z.object({ title: z.string(), url: z.string() });
const nodesOf = <Node extends z.ZodType>(node: Node) => z.object({ nodes: z.array(node) });
const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });

const Notification = z.object({
  id,
  type: z.string(),
  createdAt: Time,
  readAt: Time.nullish(),
  archivedAt: Time.nullish(),
  snoozedUntilAt: Time.nullish(),
  issue: Titled.extend({ id, identifier: z.string() }).nullish(),
  project: Named,
  initiative: Named,
  comment: z.object({ body: z.string() }).nullish(),
});

const AssignedIssue = Titled.extend({
  id,
  identifier: z.string(),
  description: z.string().nullish(),
  priority: z.number(),
  dueDate: z.string().nullish(),
  state: z.object({ type: z.string() }),
  project: z.object({ name: z.string() }).nullish(),
});

export const Inbox = z.object({
  notifications: nodesOf(Notification).extend({ pageInfo }).optional(),
  issues: nodesOf(AssignedIssue).extend({ pageInfo }).optional(),
});

export const Viewer = z.object({
  viewer: z.object({ id, name: z.string(), organization: z.object({ name: z.string(), urlKey: z.string() }) }),
});

export const Issue = z.object({
  issue: z.object({
    identifier: z.string(),
    completedAt: Time.nullable(),
    canceledAt: Time.nullable(),
    updatedAt: Time,
    state: z.object({ type: z.string() }),
  }),
});

export const States = z.object({
  issue: z.object({ team: z.object({ states: nodesOf(z.object({ id, position: z.number() })) }) }),
});
export const Projects = z.object({ projects: nodesOf(z.object({ id })) });
export const Done = z.object({ done: z.object({ success: z.boolean() }) });

export const Errors = z.object({
  errors: z.array(
    z.object({
      message: z.string().default(""),
      extensions: z
        .object({ type: z.string(), code: z.string(), userPresentableMessage: z.string() })
        .partial()
        .nullish(),
    }),
  ),
});

/** The types of workflow state that end an issue. All others are active. */
export const ENDS: Record<string, TaskStatus> = { completed: "Done", canceled: "Deleted", duplicate: "Deleted" };

/** An issue's notifications are one row, as in Linear's own inbox, and the latest speaks for it. */
export function notificationOf(node: z.output<typeof Notification>, site: string): RemoteNotification {
  const { issue, project, initiative } = node;
  return {
    remoteId: issue?.id ?? node.id,
    ref: issue ? { issueId: issue.id } : { id: node.id },
    status: node.archivedAt ? "Deleted" : node.readAt ? "Read" : "Unread",
    title: issue?.title ?? (project ?? initiative)?.name ?? "A notification in Linear",
    body: node.comment?.body,
    reason: node.type,
    place: issue?.identifier,
    url: (issue ?? project ?? initiative)?.url ?? `${site}inbox`,
    updatedAt: node.createdAt,
    snoozedUntil: node.snoozedUntilAt ?? null,
  };
}

export const taskOf = (issue: z.output<typeof AssignedIssue>): RemoteTask => ({
  remoteId: issue.id,
  ref: {},
  title: issue.title,
  body: issue.description ?? "",
  url: issue.url,
  status: ENDS[issue.state.type] ?? "Active",
  // Linear's 0 is "no priority".
  priority: [1, 2, 3].includes(issue.priority) ? (issue.priority as Priority) : 4,
  dueAt: issue.dueDate ?? null,
  projectName: issue.project?.name ?? null,
});

export function endingOf({ issue }: z.output<typeof Issue>): Ending | undefined {
  const { type } = issue.state;
  if (!ENDS[type]) return undefined;
  return {
    status: type === "completed" ? "done" : "dropped",
    words: `Linear issue ${issue.identifier} was ${type === "duplicate" ? "closed as a duplicate" : type}.`,
    at: issue.completedAt ?? issue.canceledAt ?? issue.updatedAt,
  };
}
