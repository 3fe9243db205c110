import { createHash } from "node:crypto";
import { startService } from "./service.ts";

const SITE = "https://github.example";
const stamp = (time) => new Date(time).toISOString().replace(/\.\d+/, "");

const forbidden = (message, headers = {}) => ({ status: 403, headers, body: { message } });
const NOT_FOUND = { status: 404, body: { message: "Not Found" } };

/** The reasons for which GitHub notifies someone who has unsubscribed. */
const ALWAYS_NOTIFIED = ["mention", "team_mention", "assign", "review_requested"];

export const repositoryOf = (full_name, ownerId) => ({
  full_name,
  html_url: `${SITE}/${full_name}`,
  owner: { id: ownerId },
});
export const ACME = 100;

/**
 * GitHub's REST API, as far as notifications, pull requests and issues go. It refuses as GitHub does when a test sets
 * `isLockedOut`, takes `notifications` out of `scopes`, or puts an owner's id in `samlOwners`.
 */
export async function startGithub(world) {
  const state = {
    ...{ token: "github-token-0001", userId: 1, pollSeconds: 0, threads: new Map(), subjects: new Map() },
    ...{ isLockedOut: false, scopes: ["notifications"], samlOwners: [] },
  };
  let clock = Math.floor(Date.now() / 1000) * 1000 - 86_400_000;

  const needsSaml = (thread) => state.samlOwners.includes(thread.repository.owner?.id);
  const samlRefusal = () =>
    forbidden("Resource protected by organization SAML enforcement.", {
      "x-github-sso": `required; url=${SITE}/orgs/acme/sso?authorization_request=${crypto.randomUUID()}`,
    });

  function listing({ query, headers: given }) {
    // Only news moves Last-Modified. Reading a thread does not.
    const headers = { "last-modified": new Date(clock).toUTCString(), "x-poll-interval": state.pollSeconds };
    if (given["if-modified-since"] === headers["last-modified"]) return { status: 304, headers };
    if (state.samlOwners.length > 0) headers["x-github-sso"] = `partial-results; organizations=${state.samlOwners}`;
    const size = Math.min(Number(query.per_page ?? 50), 50);
    const start = (Number(query.page ?? 1) - 1) * size;
    const all = [...state.threads.values()]
      .filter((thread) => thread.unread && !needsSaml(thread) && (!query.before || thread.updated_at < query.before))
      .sort((a, b) => Date.parse(b.updated_at) - Date.parse(a.updated_at));
    if (all.length > start + size) headers.link = `<https://api.github.example/notifications?page=2>; rel="next"`;
    return { headers, body: all.slice(start, start + size) };
  }

  function onThread({ method, json }, thread, isSubscription) {
    if (needsSaml(thread)) return samlRefusal();
    if (method === "GET") return { body: thread };
    if (isSubscription) thread.ignored = method === "PUT" && json.ignored;
    else Object.assign(thread, { unread: false, done: method === "DELETE" });
    return { status: isSubscription ? 200 : { PATCH: 205, DELETE: 204 }[method] };
  }

  function subject({ headers }, kind, { isPull, merged_at = null, closed_at = null, state_reason = null }) {
    const shared = { state: closed_at ? "closed" : "open", closed_at };
    const body = kind === "pulls" ? { ...shared, merged_at } : { ...shared, state_reason, pull_request: isPull && {} };
    const etag = `W/"${createHash("md5").update(JSON.stringify(body)).digest("hex")}"`;
    return headers["if-none-match"] === etag ? { status: 304 } : { headers: { etag }, body };
  }

  const service = await startService(world, (request) => {
    const { path, headers } = request;
    if (state.isLockedOut) return forbidden("Maximum number of login attempts exceeded. Please try again later.");
    if (headers.authorization !== `Bearer ${state.token}`) return { status: 401, body: { message: "Bad credentials" } };
    if (path === "/user") return { body: { id: state.userId, login: "octo", html_url: `${SITE}/octo` } };
    if (path.startsWith("/notifications") && !state.scopes.includes("notifications")) {
      const scopes = { "x-oauth-scopes": state.scopes.join(", "), "x-accepted-oauth-scopes": "notifications, repo" };
      return forbidden("Missing the 'notifications' scope.", scopes);
    }
    if (path === "/notifications") return listing(request);
    const [, id, isSubscription] = /^\/notifications\/threads\/(\d+)(\/subscription)?$/.exec(path) ?? [];
    if (state.threads.has(id)) return onThread(request, state.threads.get(id), isSubscription);
    const [, kind, number] = /^\/repos\/acme\/shop\/(pulls|issues)\/(\d+)$/.exec(path) ?? [];
    if (kind && state.samlOwners.includes(ACME)) return samlRefusal();
    if (state.subjects.has(Number(number))) return subject(request, kind, state.subjects.get(Number(number)));
    return NOT_FOUND;
  });

  return Object.assign(state, service, {
    name: "github",
    site: SITE,
    /** News on a thread, a second after the last unless `isTied`. An ignored thread lets only some reasons through. */
    notify(id, title = `Thread ${id}`, { isTied = false, ...rest } = {}) {
      const before = state.threads.get(String(id));
      if (before?.ignored && rest.reason && !ALWAYS_NOTIFIED.includes(rest.reason)) return before;
      if (!isTied) clock += 1000;
      const thread = {
        id: String(id),
        unread: true,
        reason: "review_requested",
        updated_at: stamp(clock),
        subject: { title, type: "PullRequest", url: `https://api.github.example/repos/acme/shop/pulls/${id}` },
        repository: repositoryOf("acme/shop", ACME),
        ...rest,
      };
      state.threads.set(thread.id, thread);
      return thread;
    },
    end(number, { isMerged = false, at = Date.now(), ...rest } = {}) {
      Object.assign(state.subjects.get(number), { closed_at: stamp(at), merged_at: isMerged ? stamp(at) : null }, rest);
    },
  });
}
