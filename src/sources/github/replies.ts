import type { components } from "@octokit/openapi-types";
import * as z from "zod";
import { Time } from "../http.ts";
import { type Ending, partOf, type RemoteNotification } from "../source.ts";

/** The parts of GitHub's replies that are read, and their conversion to notifications and endings. */

type Schemas = components["schemas"];

export const User = partOf<Schemas["private-user"]>()(
  z.object({ id: z.number(), login: z.string(), html_url: z.url() }),
);

export const Thread = partOf<Schemas["thread"]>()(
  z.object({
    id: z.string(),
    unread: z.boolean(),
    reason: z.string(),
    updated_at: Time,
    // Whatever the published type says, many kinds of subject have no address.
    subject: z.object({ title: z.string(), type: z.string().nullish(), url: z.string().nullish() }),
    repository: z.object({
      full_name: z.string(),
      html_url: z.string(),
      owner: z.object({ id: z.number() }).nullish(),
    }),
  }),
);

export const Threads = z.array(Thread);

export const Pull = partOf<Schemas["pull-request"]>()(
  z.object({ closed_at: Time.nullable(), merged_at: Time.nullable() }),
);

export const Issue = partOf<Schemas["issue"]>()(
  z.object({
    state: z.string(),
    state_reason: z.string().nullish(),
    closed_at: Time.nullable(),
    pull_request: z.object({}).optional(),
  }),
);

/** The web's word for each of the API's. Other subjects have no page that follows from their address. */
const PAGES: Record<string, string> = {
  pulls: "pull",
  issues: "issues",
  commits: "commit",
  discussions: "discussions",
};

const searchOf = (name: string, query: string): string => `?${new URLSearchParams({ [name]: query })}`;

/** A check suite's title is like "CI workflow run failed for main branch". */
function workflowRunsOf(title: string): string {
  const [, workflow, branch] = /^([^"]+?) workflow run.* for (\S+) branch$/.exec(title) ?? [];
  return `actions${workflow ? searchOf("query", `workflow:"${workflow}" branch:${branch}`) : ""}`;
}

/** For each type of subject, the repository's page that lists it, for when it has no page of its own. */
const LIST_PAGES: Record<string, (title: string) => string> = {
  CheckSuite: workflowRunsOf,
  Commit: () => "commits",
  Discussion: (title) =>
    `discussions${searchOf("discussions_q", `in:title "${title.replaceAll('"', " ").slice(0, 80)}"`)}`,
  Issue: () => "issues",
  PullRequest: () => "pulls",
  Release: () => "releases",
  RepositoryAdvisory: () => "security/advisories",
  RepositoryDependabotAlertsThread: () => "security/dependabot",
  RepositoryInvitation: () => "invitations",
  RepositoryVulnerabilityAlert: () => "security/dependabot",
  WorkflowRun: () => "actions",
};

/** A thread's ref names its repository's owner, which is how GitHub says what a list leaves out. */
export const refOf = (owner: string | undefined): RemoteNotification["ref"] => ({ owner });

export function notificationOf(thread: z.output<typeof Thread>): RemoteNotification {
  const { subject, repository } = thread;
  const [, repo = "", kind = "", id] = /\/repos\/([^/]+\/[^/]+)\/(\w+)\/(\w+)$/.exec(subject.url ?? "") ?? [];
  const page = PAGES[kind];
  const site = repository.html_url.slice(0, -repository.full_name.length);
  const list = LIST_PAGES[subject.type ?? ""]?.(subject.title);
  // GitHub's own inbox can open a type that we do not know.
  const nearest = list
    ? `${repository.html_url}/${list}`
    : `${site}notifications${searchOf("query", `repo:${repository.full_name}`)}`;
  return {
    remoteId: thread.id,
    ref: refOf(repository.owner?.id.toString()),
    status: thread.unread ? "Unread" : "Read",
    title: subject.title,
    reason: thread.reason,
    place: page && kind !== "commits" ? `${repo}#${id}` : repository.full_name,
    url: page ? `${site}${repo}/${page}/${id}` : nearest,
    updatedAt: thread.updated_at,
  };
}

export function endingOfPull(name: string, { closed_at, merged_at }: z.output<typeof Pull>): Ending | undefined {
  if (merged_at !== null) return { status: "done", words: `Pull request ${name} was merged.`, at: merged_at };
  if (closed_at === null) return undefined;
  return { status: "dropped", words: `Pull request ${name} was closed without merging.`, at: closed_at };
}

/** A reason that we do not know is never taken for a success. */
export function endingOfIssue(
  name: string,
  { state, state_reason, closed_at }: z.output<typeof Issue>,
): Ending | undefined {
  if (state !== "closed" || closed_at === null) return undefined;
  const reason = state_reason ?? "completed";
  const words = `Issue ${name} was closed as ${reason.replaceAll("_", " ")}.`;
  return { status: reason === "completed" ? "done" : "dropped", words, at: closed_at };
}
