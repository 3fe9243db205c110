import type { operations } from "@octokit/openapi-types";
import { isoOf } from "../../inbox/item.ts";
import { HOUR, SECOND } from "../../inbox/limits.ts";
import { plural } from "../../inbox/text.ts";
import { type ApiReply, waitUntil } from "../http.ts";
import type { RemoteTarget, Source, SourceFeed } from "../source.ts";
import type { Problem } from "../source-error.ts";
import { endingOfIssue, endingOfPull, Issue, notificationOf, Pull, refOf, Thread, Threads, User } from "./replies.ts";

/** GitHub: its unread threads, the actions on them, and the pull requests and issues that items link to. */

type Listing = operations["activity/list-notifications-for-authenticated-user"]["parameters"]["query"];
type Subscription = NonNullable<
  operations["activity/set-thread-subscription"]["requestBody"]
>["content"]["application/json"];

/** The most that GitHub gives. */
const PER_PAGE = 50;

const SSO_ADVICE = "Authorise the token with Configure SSO, on GitHub's page of tokens.";

/** The time of the newest thread that the pass began with. */
interface Checkpoint {
  newest: number;
}

/** The ids of the organisations that a list leaves out, because the token lacks their SAML authorisation. */
const hiddenOwnersIn = ({ headers }: ApiReply): string[] =>
  /^partial-results;\s*organizations=(.*)/.exec(headers.get("x-github-sso") ?? "")?.[1]?.match(/\d+/g) ?? [];

/**
 * The unread threads, newest first. Asking for read ones too would bring back every thread that was marked done, since
 * the API does not tell the two apart. Pages go by time: numbered ones shift, and skip a thread, when another is read.
 * The request is not conditional, because GitHub goes on answering 304 after a thread is read on its site.
 */
const threads: SourceFeed<Checkpoint, { before?: number; page: number; mark: Checkpoint }> = {
  gives: ["notifications"],
  fullPassEveryMs: HOUR,
  async page({ call }, previous, next) {
    const before = next?.before === undefined ? undefined : isoOf(next.before).replace(".000", "");
    const reply = await call("notifications", {
      query: { per_page: PER_PAGE, before, page: next?.page } satisfies Listing,
    });
    const notifications = reply.read(Threads).map(notificationOf);
    const hidden = hiddenOwnersIn(reply);
    const checkpoint = next?.mark ?? { newest: notifications[0]?.updatedAt ?? 0 };
    const page = {
      notifications,
      checkpoint,
      pollIntervalMs: Math.min(Number(reply.headers.get("x-poll-interval")) * SECOND, HOUR) || 0,
      warning:
        hidden.length > 0
          ? `GitHub leaves out the notifications of ${plural(hidden.length, "organisation")} with SAML single sign-on. ${SSO_ADVICE}`
          : undefined,
    };
    const absent = { notifications: "Read" as const, exceptRefs: hidden.map(refOf) };
    if (!reply.headers.get("link")?.includes('rel="next"')) return { ...page, absent };

    const oldest = notifications.at(-1)?.updatedAt;
    if (previous && oldest !== undefined && oldest < previous.newest) {
      return { ...page, absent: { ...absent, after: oldest } };
    }
    // The next page starts with the oldest second again, and only a page that is all in one second needs a number.
    const upTo = oldest === undefined ? next?.before : Math.min(oldest + SECOND, next?.before ?? Infinity);
    const number = upTo === next?.before ? (next?.page ?? 1) + 1 : 1;
    return { ...page, next: { before: upTo, page: number, mark: checkpoint } };
  },
};

const pathOf = ({ remoteId }: RemoteTarget): string => `notifications/threads/${encodeURIComponent(remoteId)}`;

/** A 403 may be a rate limit, or a token that lacks SAML authorisation. Only the headers say which. */
function problemIn(reply: ApiReply): Problem | undefined {
  const { status, headers, body } = reply;
  if (status !== 403 && status !== 429) return undefined;
  if (headers.get("x-ratelimit-remaining") === "0") {
    const waitMs = waitUntil(Number(headers.get("x-ratelimit-reset")) * SECOND, reply);
    return { kind: "limited", detail: "rate limit", waitMs: waitMs > 0 ? waitMs : SECOND };
  }
  if (headers.get("x-github-sso")?.startsWith("required")) {
    return { kind: "refused", detail: "the organisation uses SAML single sign-on", advice: SSO_ADVICE };
  }
  const isSecondary = headers.has("retry-after") || /rate limit/i.test(JSON.stringify(body ?? ""));
  return isSecondary ? { kind: "limited", detail: "secondary rate limit" } : undefined;
}

export const github: Source = {
  baseUrl: "https://api.github.com",
  tokenHelp: "A classic personal access token with the scope notifications, and repo for private repositories.",
  headers: (token) => ({
    authorization: `Bearer ${token}`,
    accept: "application/vnd.github+json",
    "x-github-api-version": "2022-11-28",
  }),
  problemIn,
  feeds: { threads },

  async identify(call) {
    const user = (await call("user")).read(User);
    // A fine-grained token passes the first call, and can never read notifications.
    await call("notifications", { query: { per_page: 1 } satisfies Listing });
    return { id: String(user.id), name: user.login, site: new URL("/", user.html_url).href };
  },

  fetchNotification: async ({ call }, target) => notificationOf((await call(pathOf(target))).read(Thread)),

  async unsubscribe({ call }, target) {
    await call(`${pathOf(target)}/subscription`, { method: "PUT", json: { ignored: true } satisfies Subscription });
  },

  async act({ call }, target, { type }) {
    if (type === "mark_read") return call(pathOf(target), { method: "PATCH" }).then(() => "Read");
    if (type === "delete") await call(pathOf(target), { method: "DELETE" });
    return undefined;
  },

  async checkLink({ call, account }, link, knownEtag) {
    const url = URL.canParse(link) ? new URL(link) : undefined;
    const [, repo, kind, number] =
      /^\/([\w.-]+\/[\w.-]+)\/(pull|issues)\/(\d+)(?:\/|$)/.exec(url?.pathname ?? "") ?? [];
    if (!repo || url?.host.replace(/^www\./, "") !== new URL(account.site).host) return undefined;
    const name = `${repo}#${number}`;
    const pull = `repos/${repo}/pulls/${number}`;
    const reply = await call(kind === "pull" ? pull : `repos/${repo}/issues/${number}`, {
      headers: { "if-none-match": knownEtag },
    });
    if (reply.status === 304) return undefined;
    const etag = reply.headers.get("etag") ?? undefined;
    const issue = kind === "issues" && reply.read(Issue);
    if (issue && !issue.pull_request) return { etag, ending: endingOfIssue(name, issue) };
    // A pull request also answers to an issue's address, where being closed says nothing of a merge.
    return { etag, ending: endingOfPull(name, (issue ? await call(pull) : reply).read(Pull)) };
  },
};
