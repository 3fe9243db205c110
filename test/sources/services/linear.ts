import { graphql } from "graphql";
import { linearSchema, servedSchema } from "./linear-schema.ts";
import { startService } from "./service.ts";

const SITE = "https://linear.app/acme";
const now = () => new Date().toISOString();

const STATES = ["unstarted", "started", "completed", "completed", "canceled"].map((type, index) => ({
  id: `state-${index}`,
  type,
  position: 10 - index,
}));

const COMPARISONS = {
  eq: (value, wanted) => value === wanted,
  eqIgnoreCase: (value, wanted) => value.toLowerCase() === wanted.toLowerCase(),
  in: (value, list) => list.includes(value),
  nin: (value, list) => !list.includes(value),
  gte: (value, time) => Date.parse(value) >= (time === "-P2W" ? Date.now() - 14 * 86_400_000 : Date.parse(time)),
};

const passes = (value, filter = {}) =>
  Object.entries(filter).every(([key, inner]) => {
    if (key === "or") return inner.some((each) => passes(value, each));
    return COMPARISONS[key] ? COMPARISONS[key](value, inner) : passes(value?.[key], inner);
  });

function connection(all, { first = 50, after, filter, includeArchived }) {
  const rest = all.slice(all.findIndex(({ id }) => id === after) + 1);
  const found = rest.filter((node) => (includeArchived || !node.archivedAt) && passes(node, filter));
  const nodes = found.slice(0, first);
  return { nodes, pageInfo: { hasNextPage: found.length > first, endCursor: nodes.at(-1)?.id } };
}

/** The types for which Linear notifies someone who has unsubscribed from the issue. */
const ALWAYS_NOTIFIED = ["issueMention", "issueCommentMention", "issueAssignedToYou"];

/**
 * Linear's API. Every request is validated against, and run on, the schema of Linear's SDK, with its internal fields
 * unless a test clears `hasInternalFields`. With `isReadOnly`, the key may change nothing.
 */
export async function startLinear(world) {
  const state = {
    ...{ token: "linear-token-0001", hasInternalFields: true, isReadOnly: false },
    ...{ issues: [], notifications: [], documents: [], projects: [{ id: "p1", name: "Launch" }] },
  };

  function issueOf(id) {
    const issue = state.issues.find((each) => each.id === id || each.identifier === id);
    if (issue) return issue;
    throw Object.assign(new Error("Entity not found: Issue"), { extensions: { type: "invalid input" } });
  }

  function touch(nodes, values) {
    for (const node of nodes) Object.assign(node, values, { updatedAt: now() });
    return { success: true };
  }

  const one = (id) => state.notifications.filter((each) => each.id === id);
  const groupOf = ({ id, issue, project, documentId }) => issue?.id ?? project?.url ?? documentId ?? id;
  /** A notification's id stands for its whole group. */
  const about = ({ id, issueId }) =>
    state.notifications.filter((each) => groupOf(each) === (issueId ?? groupOf(one(id)[0])));

  const rootValue = {
    viewer: { id: "u1", name: "Octo", organization: { name: "Acme", urlKey: "acme" } },
    notifications: (args) => connection(state.notifications, args),
    issues: (args) => connection(state.issues, args),
    documents: (args) => connection(state.documents, args),
    projects: (args) => connection(state.projects, args),
    issue: ({ id }) => issueOf(id),
    notificationMarkReadAll: ({ input, readAt }) => touch(about(input), { readAt }),
    notificationSnoozeAll: ({ input, snoozedUntilAt }) => touch(about(input), { snoozedUntilAt }),
    notificationArchiveAll: ({ input }) => touch(about(input), { archivedAt: now() }),
    notificationUpdate: ({ id, input }) => touch(one(id), input),
    notificationArchive: ({ id }) => touch(one(id), { archivedAt: now() }),
    issueUnsubscribe: ({ id }) => touch([issueOf(id)], { isSubscribed: false }),
    issueUpdate: ({ id, input: { stateId, projectId, ...rest } }) =>
      touch([issueOf(id)], {
        ...rest,
        ...(stateId && { state: STATES.find((each) => each.id === stateId) }),
        ...(projectId && { project: state.projects.find((each) => each.id === projectId) }),
      }),
  };

  const service = await startService(world, async ({ headers, json }) => {
    if (headers.authorization !== state.token) {
      const extensions = { type: "authentication error", code: "AUTHENTICATION_ERROR" };
      return { status: 400, body: { errors: [{ message: "Authentication required", extensions }] } };
    }
    if (state.isReadOnly && json.query.startsWith("mutation")) {
      const extensions = { type: "forbidden", code: "FORBIDDEN" };
      return { status: 400, body: { errors: [{ message: "Invalid scope: `write` required", extensions }] } };
    }
    const body = await graphql({
      schema: state.hasInternalFields ? servedSchema() : linearSchema(),
      source: json.query,
      variableValues: json.variables,
      rootValue,
    });
    return { status: "data" in body ? 200 : 400, body };
  });

  let clock = Date.now() - 86_400_000;
  return Object.assign(state, service, {
    name: "linear",
    site: SITE,
    touch: (node, values) => touch([node], values),
    addIssue(number, rest = {}) {
      const issue = {
        id: `issue-${number}`,
        identifier: `ENG-${number}`,
        title: `Issue ${number}`,
        url: `${SITE}/issue/ENG-${number}/a-slug`,
        priority: 0,
        updatedAt: now(),
        state: STATES[1],
        assignee: { isMe: true },
        isSubscribed: true,
        team: { states: (args) => connection(STATES, args) },
        ...rest,
      };
      state.issues.unshift(issue);
      return issue;
    },
    notify(issue, rest = {}) {
      const notification = {
        __typename: "IssueNotification",
        id: `notification-${state.notifications.length}`,
        type: "issueNewComment",
        createdAt: new Date(++clock).toISOString(),
        updatedAt: now(),
        issue,
        ...rest,
      };
      if (issue?.isSubscribed !== false || ALWAYS_NOTIFIED.includes(notification.type)) {
        state.notifications.unshift(notification);
      }
      return notification;
    },
  });
}
