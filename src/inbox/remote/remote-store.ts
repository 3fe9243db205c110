import type { Actor } from "../actor.ts";
import { InboxError, messageOf } from "../error.ts";
import type { Inbox } from "../item.ts";
import { keyOf, type Project } from "../project.ts";
import type { Action, Change, Settle } from "../rules/action.ts";
import type { Listed, LiveStore, Repaired } from "../store.ts";
import { type Connection, isUnavailable } from "./connection.ts";
import { type Call, createApi, type Network, personTokenOf } from "./remote-api.ts";
import { followEvents } from "./remote-events.ts";
import { checkoutOn, readerOf } from "./remote-items.ts";

/** The name goes along so that a new project gets it. A project from a listing may have only its key. */
const routeOf = ({ key, path }: Project, rest = "", query = ""): string =>
  `/api/projects/${encodeURIComponent(key)}${rest}?${query}${keyOf(path) === key ? `&name=${encodeURIComponent(path)}` : ""}`;

/** A server's inboxes. Nothing is answered from memory without asking: a server that is away is a fault, not a list. */
export function createRemoteStore(network: Network, connection: Connection, patienceMs?: number): LiveStore {
  const { url, machine, agentToken } = connection;
  const api = createApi(network, url, patienceMs);
  const events = followEvents(network, url, agentToken);
  const known = new Map<string, { etag: string; inbox: Inbox }>();
  const unsettled = new Map<Settle, { project: Project; actor: Actor }>();
  /** What a team server calls the person here. The reply to each of their actions says. */
  let teammate: string | undefined;

  async function call(path: string, options: Partial<Call> = {}) {
    const answer = await api(path, { token: agentToken, ...options }).catch((error) => {
      if (isUnavailable(error)) events.lookAgainSoon();
      throw error;
    });
    teammate ??= (answer.body as { teammate?: string } | null | undefined)?.teammate;
    return { ...answer, reader: readerOf(answer, url, machine, teammate) };
  }

  function remember(key: string, etag: string, inbox: () => Inbox): Inbox {
    const last = known.get(key);
    const latest = last?.etag === etag ? last : { etag, inbox: inbox() };
    known.set(key, latest);
    return latest.inbox;
  }

  async function fetchInbox(project: Project): Promise<Inbox> {
    const last = known.get(project.key);
    const { body, headers, reader } = await call(routeOf(project), { headers: last && { "if-none-match": last.etag } });
    if (last && body === undefined) return last.inbox;
    // A proxy that compresses may weaken the tag, or add to it.
    const etag = `"${/\d+/.exec(headers.etag ?? "")?.[0] ?? crypto.randomUUID()}"`;
    return remember(project.key, etag, () => reader.inbox(body));
  }

  async function send(project: Project, action: Action, actor: Actor): Promise<Change> {
    const { checkout, ...rest } = actor;
    const { body, reader } = await call(routeOf(project, "/actions"), {
      token: actor.role === "person" && action.type !== "ring" ? personTokenOf(connection) : agentToken,
      body: { action, from: { ...rest, checkout: checkout && checkoutOn(machine, checkout) } },
      // A second undo would take back something else. Any other action that lands twice changes nothing, or is refused.
      isOnceOnly: action.type === "undo",
    });
    const change = body as Change & { revision: number };
    const inbox = remember(project.key, `"${change.revision}"`, () => reader.inbox(change.inbox));
    // A claim that is sent again takes nothing new, so the list says what it holds.
    const items =
      action.type === "claim"
        ? inbox.items.filter((item) => item.askers?.some(({ claim }) => claim === action.claim))
        : reader.items(change.items);
    return { inbox, items, effect: change.effect };
  }

  /** An outcome that was handed over while the server was away must not be found owed, and be handed over again. */
  async function settleUp(): Promise<void> {
    for (const [action, { project, actor }] of unsettled) {
      await send(project, action, actor).catch((error) => {
        if (isUnavailable(error)) throw error;
      });
      unsettled.delete(action);
    }
  }

  async function read(project: Project): Promise<Inbox> {
    await settleUp();
    return fetchInbox(project);
  }

  async function listed([key, revision]: [string, number]): Promise<Listed> {
    const last = known.get(key);
    try {
      const inbox = last?.etag === `"${revision}"` ? last.inbox : await fetchInbox({ key, path: "" });
      return { project: { key, path: inbox.project }, inbox };
    } catch (error) {
      if (isUnavailable(error)) throw error;
      return { project: { key, path: key.replace(/-\w+$/, "") }, fault: messageOf(error) };
    }
  }

  return {
    read,
    watch: events.watch,
    locationOf: () => url,

    dispatch: (project, action, actor) =>
      send(project, action, actor).catch((error) => {
        if (isUnavailable(error) && action.type === "settle") unsettled.set(action, { project, actor });
        if (isUnavailable(error) && action.type === "claim") {
          unsettled.set({ type: "settle", claim: action.claim, isDelivered: false }, { project, actor });
        }
        throw error;
      }),

    async find(project, n) {
      const { items, nextN } = await read(project);
      const live = items.find((item) => item.n === n);
      if (live || n < 1 || n >= nextN) return live;
      try {
        const { body, reader } = await call(routeOf(project, `/items/${n}`));
        return reader.item(body);
      } catch (error) {
        if (error instanceof InboxError && error.code === "not-found") return undefined;
        throw error;
      }
    },

    async history(project, limit) {
      const { body, reader } = await call(routeOf(project, "/history", `limit=${Math.min(limit, 2 ** 31)}`));
      return reader.items(body);
    },

    async projects() {
      const { body, reader } = await call("/api/revisions");
      return Promise.all(reader.revisions(body).map(listed));
    },

    repair: async (project) =>
      (await call(routeOf(project, "/repair"), { token: personTokenOf(connection), body: {} })).body as Repaired[],
  };
}
