import type { components } from "@octokit/openapi-types";
import * as z from "zod";
import { Time } from "../http.ts";
import { type Ending, partOf, type RemoteNotification } from "../source.ts";

type Schemas = components["schemas"];

export const User = partOf<Schemas["private-user"]>()(
  z.object({ id: z.number(), login: z.string(), html_url: z.url() }),
);

export const Threads = partOf<Schemas["thread"][]>()(
  z.array(
    z.object({
      id: z.string(),
      unread: z.boolean(),
      reason: z.string(),
      updated_at: Time,
      // Whatever the published type says, a check suite or a discussion may have no address.
      subject: z.object({ title: z.string(), url: z.string().nullish() }),
      repository: z.object({ full_name: z.string(), html_url: z.string() }),
    }),
  ),
);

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

export function notificationOf(thread: z.output<typeof Threads>[number]): RemoteNotification {
  const { subject, repository } = thread;
  const [, repo = "", kind = "", id] = /\/repos\/([^/]+\/[^/]+)\/(\w+)\/(\w+)$/.exec(subject.url ?? "") ?? [];
  const page = PAGES[kind];
  const site = repository.html_url.slice(0, -repository.full_name.length);
  return {
    remoteId: thread.id,
    ref: {},
    status: thread.unread ? "Unread" : "Read",
    title: subject.title,
    reason: thread.reason,
    place: page && kind !== "commits" ? `${repo}#${id}` : repository.full_name,
    url: page ? `${site}${repo}/${page}/${id}` : repository.html_url + (kind === "releases" ? "/releases" : ""),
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
