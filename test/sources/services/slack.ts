import { startService } from "./service.ts";

const SITE = "https://acme.slack.example/";
export const ME = "U0ME";

const SCOPES = {
  "search.messages": "search:read",
  "reactions.list": "reactions:read",
  "reactions.get": "reactions:read",
  "reactions.remove": "reactions:write",
};

/** What may come first in `reactions.list`. Slack documents no order. */
const ORDERS = {
  "latest reaction": (a, b) => b.reactedAt - a.reactedAt,
  "earliest reaction": (a, b) => a.reactedAt - b.reactedAt,
  "latest message": (a, b) => b.ts - a.ts,
};

/**
 * Slack's Web API, as far as search and reactions go. Errors come with 200. Each method takes `perMinute` requests in
 * a minute, and then answers 429.
 */
export async function startSlack(world) {
  const state = {
    token: "slack-token-0001",
    identity: {},
    messages: [],
    scopes: Object.values(SCOPES),
    perMinute: 20,
    order: "latest reaction",
  };
  const callTimes = {};
  /** Counts posts and reactions, so that reactions can be listed the latest first. */
  let events = 0;
  const permalinkOf = ({ ts }) => `${SITE}archives/C1/p${ts.replace(".", "")}`;

  const METHODS = {
    "auth.test": () => ({ url: SITE, team: "Acme", user: "octo", user_id: ME, ...state.identity }),

    "search.messages"({ query, count, page }) {
      const [mention, after] = query.split(" after:");
      const all = state.messages.filter(
        ({ text, ts }) => text.includes(mention) && ts * 1000 > Date.parse(after) + 86_400_000,
      );
      const matches = all.slice((page - 1) * count, page * count).map(({ ts, text }) => ({
        ts,
        text,
        username: "sam",
        channel: { id: "C1", name: "shop" },
        permalink: permalinkOf({ ts }),
      }));
      return { messages: { matches, paging: { page: Number(page), pages: Math.ceil(all.length / count) } } };
    },

    "reactions.list"({ limit, cursor }) {
      const all = state.messages.filter(({ reactions }) => reactions.some(({ users }) => users.includes(ME)));
      all.sort(ORDERS[state.order]);
      const start = Number(cursor ?? 0);
      const end = start + Number(limit);
      const items = all.slice(start, end).map((message) => ({ type: "message", channel: "C1", message }));
      const file = { type: "file", file: { id: "F1" } };
      return { items: [...items, file], response_metadata: { next_cursor: end < all.length ? String(end) : "" } };
    },

    "reactions.get"({ timestamp }) {
      const message = state.messages.find(({ ts }) => ts === timestamp);
      return message ? { type: "message", channel: "C1", message } : { ok: false, error: "message_not_found" };
    },

    "reactions.remove"({ channel, timestamp, name }) {
      const message = channel === "C1" && state.messages.find(({ ts }) => ts === timestamp);
      const reaction = message?.reactions.find((each) => each.name === name && each.users.includes(ME));
      if (!reaction) return { ok: false, error: "no_reaction" };
      reaction.users = reaction.users.filter((user) => user !== ME);
      return {};
    },
  };

  const service = await startService(world, ({ path, headers, query, json }) => {
    if (headers.authorization !== `Bearer ${state.token}`) return { body: { ok: false, error: "invalid_auth" } };
    const method = path.slice(1);
    const needed = SCOPES[method];
    if (needed && !state.scopes.includes(needed)) return { body: { ok: false, error: "missing_scope", needed } };
    callTimes[method] = (callTimes[method] ?? []).filter((time) => time > Date.now() - 60_000);
    if (needed && callTimes[method].length >= state.perMinute) {
      return { status: 429, headers: { "retry-after": 60 }, body: { ok: false, error: "ratelimited" } };
    }
    callTimes[method].push(Date.now());
    return { body: { ok: true, ...METHODS[method](json || query) } };
  });

  let clock = Math.floor(Date.now() / 1000) - 86_400;
  return Object.assign(state, service, {
    name: "slack",
    /** A message from a day ago, unless it `isNew` or has `daysOld`. */
    post(text, reactions = [], { isNew = false, daysOld = 1 } = {}) {
      const ts = isNew ? (Date.now() / 1000).toFixed(6) : `${++clock - (daysOld - 1) * 86_400}.000100`;
      const message = { ts, text, reactions, reactedAt: ++events };
      state.messages.unshift(message);
      return message;
    },
    react(message, name) {
      message.reactions = [...message.reactions, { name, users: [ME] }];
      message.reactedAt = ++events;
    },
  });
}
