import type { ReactionsListArguments, ReactionsRemoveArguments, SearchMessagesArguments } from "@slack/web-api";
import { isoOf } from "../../inbox/item.ts";
import { DAY, HOUR } from "../../inbox/limits.ts";
import { type Problem, type Reply, SourceError } from "../http.ts";
import type { Feed, Source } from "../source.ts";
import { Failure, Identity, notificationOf, Reactions, Search } from "./replies.ts";

const DEFAULT_REACTION = "eyes";
/** How far back the first sync looks for mentions. */
const HISTORY_MS = 14 * DAY;
/** A message takes a while to reach the search. */
const INDEXING_MS = HOUR;
const LAST_PAGE = 100;

/** Newest first, back to the start of the last pass. */
const mentions: Feed<number, { page: number; query: string; startedAt: number }> = {
  gives: ["notifications"],
  async page({ call, account }, mark, next) {
    const since = mark === undefined ? Date.now() - HISTORY_MS : mark - INDEXING_MS;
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
    return { notifications, mark: startedAt, next: hasMore ? { page: page + 1, query, startedAt } : undefined };
  },
};

/** All that the person has reacted to, the latest first, back to what was latest last time. */
const reactions: Feed<string[], { cursor: string; latest: string[] }> = {
  gives: ["notifications"],
  fullPassEveryMs: HOUR,
  async page({ call, account }, mark, next) {
    const query = { full: true, limit: 200, cursor: next?.cursor } satisfies ReactionsListArguments;
    const { items, response_metadata } = (await call("reactions.list", { query })).read(Reactions);
    const messages = items.flatMap(({ channel, message }) => (channel && message ? [{ channel, ...message }] : []));
    const notifications = messages.flatMap((message) => {
      const own = message.reactions?.find(
        ({ name, users }) => name.split("::")[0] === account.reaction && users.includes(account.id),
      );
      return own ? [notificationOf(message, message.channel, account, own.name)] : [];
    });
    const keys = messages.map(({ channel, ts }) => `${channel} ${ts}`);
    const latest = next?.latest.length ? next.latest : keys.slice(0, 5);
    const cursor = response_metadata?.next_cursor;
    if (!cursor) return { notifications, mark: latest, absent: { notifications: "Deleted" } };
    const isCaughtUp = keys.some((key) => mark?.includes(key));
    return { notifications, mark: latest, next: isCaughtUp ? undefined : { cursor, latest } };
  },
};

const PROBLEM_KINDS: [RegExp, Problem["kind"]][] = [
  [/^rate_?limited$/, "limited"],
  [/^(?:not_authed|invalid_auth|account_inactive|token_revoked|token_expired)$/, "denied"],
  [/^(?:fatal_error|internal_error|service_unavailable|request_timeout)$/, "failing"],
  [/^no_reaction$|_not_found$/, "missing"],
];

/** Slack reports nearly every error with 200. */
function problemIn({ body }: Reply): Problem | undefined {
  const { data } = Failure.safeParse(body);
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
    if (!(channel && timestamp && name) || type === "mark_read" || type === "snooze_until") return undefined;
    await call("reactions.remove", { json: { channel, timestamp, name } satisfies ReactionsRemoveArguments });
    return "Deleted";
  },
};
