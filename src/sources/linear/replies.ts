import * as z from "zod";
import { Time } from "../http.ts";
import type { SourceTaskStatus, TaskPriority } from "../model.ts";
import type { Ending, RemoteTask } from "../source.ts";

/** The parts of Linear's replies that are read, and their conversion to tasks and endings. */

const id = z.string();
const Named = z.object({ name: z.string(), url: z.string() }).nullish();
const Titled = z.object({ title: z.string(), url: z.string() });
const nodesOf = <Node extends z.ZodType>(node: Node) => z.object({ nodes: z.array(node) });
const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });

export const Notification = z.object({
  id,
  type: z.string(),
  createdAt: Time,
  readAt: Time.nullish(),
  archivedAt: Time.nullish(),
  snoozedUntilAt: Time.nullish(),
  issue: Titled.extend({ id, identifier: z.string() }).nullish(),
  project: Named,
  initiative: Named,
  customer: Named,
  document: Titled.nullish(),
  documentId: id.nullish(),
  projectUpdate: z.object({ url: z.string() }).nullish(),
  initiativeUpdate: z.object({ url: z.string() }).nullish(),
  relatedIssue: Titled.nullish(),
  relatedProject: Named,
  productAnnouncement: z.object({ title: z.string() }).nullish(),
  workflowDefinition: z.object({ name: z.string() }).nullish(),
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

export const Documents = z.object({ documents: nodesOf(Titled.extend({ id })) });
export const Labels = z.object({ notifications: nodesOf(Titled.extend({ id, subtitle: z.string().nullish() })) });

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
export const CLOSED_STATES: Record<string, SourceTaskStatus> = {
  completed: "Done",
  canceled: "Deleted",
  duplicate: "Deleted",
};

export const taskOf = (issue: z.output<typeof AssignedIssue>): RemoteTask => ({
  remoteId: issue.id,
  ref: {},
  title: issue.title,
  body: issue.description ?? "",
  url: issue.url,
  status: CLOSED_STATES[issue.state.type] ?? "Active",
  // Linear's 0 is "no priority".
  priority: [1, 2, 3].includes(issue.priority) ? (issue.priority as TaskPriority) : 4,
  dueAt: issue.dueDate ?? null,
  projectName: issue.project?.name ?? null,
});

export function endingOf({ issue }: z.output<typeof Issue>): Ending | undefined {
  const { type } = issue.state;
  if (!CLOSED_STATES[type]) return undefined;
  return {
    status: type === "completed" ? "done" : "dropped",
    words: `Linear issue ${issue.identifier} was ${type === "duplicate" ? "closed as a duplicate" : type}.`,
    at: issue.completedAt ?? issue.canceledAt ?? issue.updatedAt,
  };
}
