import { startService } from "./service.ts";

const SITE = "https://acme.slack.example/";
export const ME = "U0ME";

/** Slack's Web API, as far as search and reactions go. Errors come with 200. */
export async function startSlack(world) {
  const state = { token: "slack-token-0001", identity: {}, messages: [] };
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
      const start = Number(cursor ?? 0);
      const end = start + Number(limit);
      const items = all.slice(start, end).map((message) => ({ type: "message", channel: "C1", message }));
      const file = { type: "file", file: { id: "F1" } };
      return { items: [...items, file], response_metadata: { next_cursor: end < all.length ? String(end) : "" } };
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
    return { body: { ok: true, ...METHODS[path.slice(1)](json || query) } };
  });

  let clock = Math.floor(Date.now() / 1000) - 86_400;
  return Object.assign(state, service, {
    name: "slack",
    /** A message from a day ago, unless it `isNew`. */
    post(text, reactions = [], { isNew = false } = {}) {
      const message = { ts: isNew ? (Date.now() / 1000).toFixed(6) : `${++clock}.000100`, text, reactions };
      state.messages.unshift(message);
      return message;
    },
  });
}
