import type { LinearDocument } from "@linear/sdk";
import { isoOf } from "../../inbox/item.ts";
import { HOUR, MINUTE } from "../../inbox/limits.ts";
import { type ApiCall, type ApiReply, waitUntil } from "../http.ts";
import type { SourceTaskStatus } from "../model.ts";
import type { Source, SourceFeed } from "../source.ts";
import { type Problem, SourceError } from "../source-error.ts";
import { notificationsOf } from "./notifications.ts";
import * as queries from "./queries.ts";
import { CLOSED_STATES, Done, Errors, endingOf, Inbox, Issue, Projects, States, taskOf, Viewer } from "./replies.ts";
import { request } from "./request.ts";

/** Linear: its inbox, the issues assigned to the person, and the actions on both. */

const refusal = (detail: string): SourceError => new SourceError("linear", { kind: "refused", detail });

async function mutate(call: ApiCall, mutation: string, variables: object): Promise<void> {
  if (!(await request(call, mutation, variables, Done)).data.done.success) throw refusal("it reports no success");
}

const updateOne = (call: ApiCall, id: string | undefined, input: { readAt?: string; snoozedUntilAt?: string }) =>
  mutate(call, queries.UPDATE_ONE, { id, input });

/** A cursor for each list that has more. */
type Cursors = { notifications?: string; issues?: string; startedAt: number };

const cursorOf = (list?: { pageInfo: { hasNextPage: boolean; endCursor: string | null } }): string | undefined =>
  (list?.pageInfo.hasNextPage && list.pageInfo.endCursor) || undefined;

/** Notifications since the checkpoint, and always all open issues: nothing else shows that one was given to someone else. */
const inbox: SourceFeed<string, Cursors> = {
  gives: ["notifications", "tasks"],
  fullPassEveryMs: HOUR,
  isReadBeforeActing: true,
  async page(session, checkpoint, next) {
    const since = checkpoint === undefined ? undefined : { gte: checkpoint };
    const notifications: LinearDocument.NotificationFilter | undefined = since && {
      or: [{ updatedAt: since }, { archivedAt: since }],
    };
    const issues: LinearDocument.IssueFilter = {
      assignee: { isMe: { eq: true } },
      or: [{ state: { type: { nin: Object.keys(CLOSED_STATES) } } }, { updatedAt: since ?? { gte: "-P2W" } }],
    };
    const variables = {
      withNotifications: !next || next.notifications !== undefined,
      notificationsAfter: next?.notifications,
      notifications,
      archived: since !== undefined,
      withIssues: !next || next.issues !== undefined,
      issuesAfter: next?.issues,
      issues,
    };
    const { at, data } = await request(session.call, queries.INBOX, variables, Inbox);
    if ((variables.withNotifications && !data.notifications) || (variables.withIssues && !data.issues)) {
      throw new SourceError("linear", { kind: "failing", detail: "its reply lacks a list" });
    }
    const startedAt = next?.startedAt ?? at;
    const cursors = { notifications: cursorOf(data.notifications), issues: cursorOf(data.issues), startedAt };
    return {
      notifications: await notificationsOf(session, data.notifications?.nodes ?? []),
      tasks: data.issues?.nodes.map(taskOf),
      next: cursors.notifications || cursors.issues ? cursors : undefined,
      checkpoint: isoOf(startedAt - MINUTE),
      absent: { notifications: since ? undefined : "Deleted", tasks: "Deleted" },
    };
  },
};

/** Errors come with 200 or 400, a rate limit included. Data that comes beside one may have holes, and is not used. */
function problemIn(reply: ApiReply): Problem | undefined {
  const [error] = Errors.safeParse(reply.body).data?.errors ?? [];
  if (!error) return undefined;
  const { type = "", code = "", userPresentableMessage: detail = error.message } = error.extensions ?? {};
  const cause = `${type} ${code}`.toLowerCase();
  if (cause.includes("ratelimited") || reply.status === 429) {
    const spent = ["requests", "endpoint-requests", "complexity"].find(
      (budget) => reply.headers.get(`x-ratelimit-${budget}-remaining`) === "0",
    );
    const waitMs = waitUntil(Number(reply.headers.get(`x-ratelimit-${spent}-reset`)), reply);
    return { kind: "limited", detail, waitMs: waitMs > 0 ? waitMs : undefined };
  }
  if (cause.includes("authentication") || reply.status === 401) return { kind: "denied", detail };
  if (/internal|network|lock timeout/.test(cause) || reply.status >= 500) return { kind: "failing", detail };
  return { kind: /not found/i.test(error.message) ? "missing" : "refused", detail };
}

const STATE_TYPES: Record<SourceTaskStatus, string> = { Active: "unstarted", Done: "completed", Deleted: "canceled" };

/** The id of the first workflow state, in the issue's team, that stands for this status. */
async function stateFor(call: ApiCall, id: string, status: SourceTaskStatus): Promise<string> {
  const { data } = await request(call, queries.STATES, { id, type: STATE_TYPES[status] }, States);
  const [first] = data.issue.team.states.nodes.toSorted((a, b) => a.position - b.position);
  if (!first) throw refusal(`the issue's team has no ${STATE_TYPES[status]} state`);
  return first.id;
}

async function projectNamed(call: ApiCall, name: string): Promise<string> {
  const [project, duplicate] = (await request(call, queries.PROJECTS, { name }, Projects)).data.projects.nodes;
  if (!project || duplicate) throw refusal(`${project ? "more than one" : "no"} project is named ${name}`);
  return project.id;
}

export const linear: Source = {
  baseUrl: "https://api.linear.app",
  tokenHelp: "A personal API key with read and write access, from Settings > Security & access.",
  headers: (token) => ({ authorization: token.startsWith("lin_oauth_") ? `Bearer ${token}` : token }),
  problemIn,
  feeds: { inbox },

  async identify(call) {
    const { id, name, organization } = (await request(call, queries.VIEWER, {}, Viewer)).data.viewer;
    return { id, name: `${name} in ${organization.name}`, site: `https://linear.app/${organization.urlKey}/` };
  },

  async unsubscribe({ call }, { ref: { issueId } }) {
    if (issueId) await mutate(call, queries.UNSUBSCRIBE, { id: issueId });
  },

  // An issue's row stands for all of its notifications. Any other row is one notification, and Linear's "…All"
  // mutations would also cover the rest of its group, which the person may not have seen.
  async act({ call }, { ref: { issueId, id } }, action) {
    const readAt = isoOf(Date.now());
    const input = { issueId };
    if (action.type === "mark_read") {
      await (issueId ? mutate(call, queries.READ, { input, readAt }) : updateOne(call, id, { readAt }));
    } else if (action.type === "snooze_until") {
      const { until } = action;
      await (issueId ? mutate(call, queries.SNOOZE, { input, until }) : updateOne(call, id, { snoozedUntilAt: until }));
    } else await (issueId ? mutate(call, queries.ARCHIVE, { input }) : mutate(call, queries.ARCHIVE_ONE, { id }));
    return undefined;
  },

  async updateTask({ call }, { remoteId: id }, { title, body, status, priority, dueAt, projectName }) {
    const input: LinearDocument.IssueUpdateInput = {
      title,
      description: body,
      priority,
      dueDate: dueAt?.slice(0, "yyyy-mm-dd".length) ?? dueAt,
      stateId: status && (await stateFor(call, id, status)),
      projectId: projectName && (await projectNamed(call, projectName)),
    };
    await mutate(call, queries.UPDATE, { id, input });
  },

  async checkLink({ call, account }, link) {
    // Another workspace may well have an issue of the same name.
    const path = link.toLowerCase().startsWith(account.site.toLowerCase()) ? link.slice(account.site.length) : "";
    const id = /^issue\/(\w+-\d+)(?:[/?#]|$)/.exec(path)?.[1]?.toUpperCase();
    const ending = id && endingOf((await request(call, queries.ISSUE, { id }, Issue)).data);
    return ending ? { ending } : undefined;
  },
};
