import type { operations } from "@octokit/openapi-types";
import { isoOf } from "../../inbox/item.ts";
import { HOUR, SECOND } from "../../inbox/limits.ts";
import { type Problem, type Reply, waitUntil } from "../http.ts";
import type { Feed, Source } from "../source.ts";
import { endingOfIssue, endingOfPull, Issue, notificationOf, Pull, Threads, User } from "./replies.ts";

type Listing = operations["activity/list-notifications-for-authenticated-user"]["parameters"]["query"];
type Subscription = NonNullable<
  operations["activity/set-thread-subscription"]["requestBody"]
>["content"]["application/json"];

/** The most that GitHub gives. */
const PER_PAGE = 50;

interface Mark {
  lastModified?: string;
  newest: number;
}

/**
 * The unread threads, newest first. Asking for read ones too would bring back every thread that was marked done, since
 * the API does not tell the two apart. Pages go by time: numbered ones shift, and skip a thread, when another is read.
 */
const threads: Feed<Mark, { before?: number; page: number; mark: Mark }> = {
  gives: ["notifications"],
  fullPassEveryMs: HOUR,
  async page({ call }, mark, next) {
    const before = next?.before === undefined ? undefined : isoOf(next.before).replace(".000", "");
    const reply = await call("notifications", {
      query: { per_page: PER_PAGE, before, page: next?.page } satisfies Listing,
      headers: { "if-modified-since": next ? undefined : mark?.lastModified },
    });
    const pollIntervalMs = Math.min(Number(reply.headers.get("x-poll-interval")) * SECOND, HOUR) || 0;
    if (reply.status === 304) return { pollIntervalMs };

    const notifications = reply.read(Threads).map(notificationOf);
    const lastModified = reply.headers.get("last-modified") ?? undefined;
    const fresh = next?.mark ?? { lastModified, newest: notifications[0]?.updatedAt ?? 0 };
    const page = { notifications, pollIntervalMs, mark: fresh };
    if (!reply.headers.get("link")?.includes('rel="next"')) return { ...page, absent: { notifications: "Read" } };

    const oldest = notifications.at(-1)?.updatedAt;
    if (mark && oldest !== undefined && oldest < mark.newest) return page;
    // The next page starts with the oldest second again, and only a page that is all in one second needs a number.
    const upTo = oldest === undefined ? next?.before : Math.min(oldest + SECOND, next?.before ?? Infinity);
    return { ...page, next: { before: upTo, page: upTo === next?.before ? (next?.page ?? 1) + 1 : 1, mark: fresh } };
  },
};

function problemIn(reply: Reply): Problem | undefined {
  const { status, headers, body } = reply;
  if (status !== 403 && status !== 429) return undefined;
  if (headers.get("x-ratelimit-remaining") === "0") {
    const waitMs = waitUntil(Number(headers.get("x-ratelimit-reset")) * SECOND, reply);
    return { kind: "limited", detail: "rate limit", waitMs: waitMs > 0 ? waitMs : SECOND };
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

  async act({ call }, { remoteId }, { type }) {
    const thread = `notifications/threads/${encodeURIComponent(remoteId)}`;
    if (type === "mark_read") return call(thread, { method: "PATCH" }).then(() => "Read");
    if (type === "unsubscribe") {
      await call(`${thread}/subscription`, { method: "PUT", json: { ignored: true } satisfies Subscription });
    }
    if (type !== "snooze_until") await call(thread, { method: "DELETE" });
    return undefined;
  },

  async follow({ call, account }, link, known) {
    const url = URL.canParse(link) ? new URL(link) : undefined;
    const [, repo, kind, number] =
      /^\/([\w.-]+\/[\w.-]+)\/(pull|issues)\/(\d+)(?:\/|$)/.exec(url?.pathname ?? "") ?? [];
    if (!repo || url?.host.replace(/^www\./, "") !== new URL(account.site).host) return undefined;
    const name = `${repo}#${number}`;
    const pull = `repos/${repo}/pulls/${number}`;
    const reply = await call(kind === "pull" ? pull : `repos/${repo}/issues/${number}`, {
      headers: { "if-none-match": known },
    });
    if (reply.status === 304) return undefined;
    const etag = reply.headers.get("etag") ?? undefined;
    const issue = kind === "issues" && reply.read(Issue);
    if (issue && !issue.pull_request) return { etag, ending: endingOfIssue(name, issue) };
    // A pull request also answers to an issue's address, where being closed says nothing of a merge.
    return { etag, ending: endingOfPull(name, (issue ? await call(pull) : reply).read(Pull)) };
  },
};
