import type { ReactionsRemoveArguments, SearchMessagesArguments } from "@slack/web-api";
import { isoOf } from "../../inbox/item.ts";
import { DAY, HOUR } from "../../inbox/limits.ts";
import type { ApiReply } from "../http.ts";
import type { Source, SourceFeed } from "../source.ts";
import { type Problem, SourceError } from "../source-error.ts";
import { reactions } from "./reactions.ts";
import { ErrorReply, HISTORY_MS, Identity, notificationOf, Search } from "./replies.ts";

/** Slack: the person's mentions, and the messages that they give the chosen reaction. */

const DEFAULT_REACTION = "eyes";
/** A message takes a while to reach the search. */
const INDEXING_MS = HOUR;
const LAST_PAGE = 100;

/** The messages that mention the person, newest first, back to the start of the last pass. */
const mentions: SourceFeed<number, { page: number; query: string; startedAt: number }> = {
  gives: ["notifications"],
  async page({ call, account }, checkpoint, next) {
    const since = checkpoint === undefined ? Date.now() - HISTORY_MS : checkpoint - INDEXING_MS;
    // `after:` leaves its own day out, and counts days in the person's time zone.
    const { page, query } = next ?? { page: 1, query: `<@${account.id}> after:${isoOf(since - 2 * DAY).slice(0, 10)}` };
    const reply = await call("search.messages", {
      query: { query, sort: "timestamp", sort_dir: "desc", count: 100, page } satisfies SearchMessagesArguments,
    });
    const { matches, paging } = reply.read(Search).messages;
    const notifications = matches.map(({ channel, username, ...message }) => ({
      ...notificationOf(message, channel.id, account),
      place: [username, !channel.is_im && channel.name && `#${channel.name}`].filter(Boolean).join(" in "),
    }));
    const startedAt = next?.startedAt ?? reply.at;
    const hasMore =
      page < Math.min(paging.pages, LAST_PAGE) && notifications.every(({ updatedAt }) => updatedAt >= since);
    return { notifications, checkpoint: startedAt, next: hasMore ? { page: page + 1, query, startedAt } : undefined };
  },
};

const PROBLEM_KINDS: [RegExp, Problem["kind"]][] = [
  [/^(?:not_authed|invalid_auth|account_inactive|token_revoked|token_expired)$/, "denied"],
  [/^(?:fatal_error|internal_error|service_unavailable|request_timeout)$/, "failing"],
  [/^no_reaction$|_not_found$/, "missing"],
];

/** Slack reports nearly every error with 200. Its rate limits are counted for each method. */
function problemIn({ status, body }: ApiReply): Problem | undefined {
  const { data } = ErrorReply.safeParse(body);
  if (status === 429 || /^rate_?limited$/.test(data?.error ?? "")) {
    return { kind: "limited", detail: "rate limit", isMethodLimit: true };
  }
  if (!data) return undefined;
  const kind = PROBLEM_KINDS.find(([errors]) => errors.test(data.error))?.[1] ?? "refused";
  return { kind, detail: data.error + (data.needed ? `: it needs ${data.needed}` : "") };
}

export const slack: Source = {
  baseUrl: "https://slack.com/api",
  tokenHelp: "The user token (xoxp-) of an app of your own, with search:read, reactions:read and reactions:write.",
  headers: (token) => ({ authorization: `Bearer ${token}` }),
  problemIn,
  feeds: { mentions, reactions },

  async identify(call) {
    const { user_id, user, team, url, bot_id } = (await call("auth.test", { method: "POST" })).read(Identity);
    if (bot_id)
      throw new SourceError("slack", { kind: "denied", detail: "it is a bot's, and cannot see your mentions" });
    return { id: user_id, name: `${user} in ${team}`, site: url, reaction: DEFAULT_REACTION };
  },

  async act({ call }, { ref: { channel, ts: timestamp, reaction: name } }, { type }) {
    if (!(channel && timestamp && name) || type !== "delete") return undefined;
    await call("reactions.remove", { json: { channel, timestamp, name } satisfies ReactionsRemoveArguments });
    return "Deleted";
  },
};
