import { InboxError } from "../../inbox/error.ts";
import { SECOND } from "../../inbox/limits.ts";
import { offersFor } from "../../inbox/view/offers.ts";
import { follow } from "../../local/follow.ts";
import { createBroadcast } from "../broadcast.ts";
import type { HttpContext, Module, Server, Stop } from "../context.ts";
import { conversationsFeed } from "../conversations/records.ts";
import { pushesWaits } from "../push/candidates.ts";
import { BUTTON_LIFETIME_MS, createPusher } from "../push/pusher.ts";
import { allSettings, type PushSettings, SETTINGS_TOPIC } from "../push/settings.ts";
import { PUSH } from "../push/tables.ts";
import { hashOf } from "../tokens.ts";

/** Starts each team's phone notifications, and serves the route that their buttons call. */

const RETRY_MS = 10 * SECOND;

const buttonRefusal = (): InboxError =>
  new InboxError("forbidden", "That button has been used, has expired or is for another item. Open the app.");

/**
 * Answers an item from a notification's button. The body is a secret that was made for that item, and is the only
 * credential.
 */
async function handleButton(c: HttpContext): Promise<Response> {
  const { storage, inboxes } = c.var.server;
  const { read, write } = await storage.use(PUSH);
  const hash = hashOf(await c.req.text());
  const live = read
    .selectFrom("push_items")
    .selectAll()
    .where("claimed_at", ">", Date.now() - BUTTON_LIFETIME_MS);
  const row = await live.where("hash", "=", hash).executeTakeFirst();
  if (!row || row.project !== c.req.param("key")) throw buttonRefusal();

  const store = await inboxes(row.team);
  const project = { key: row.project, path: row.project };
  const item = (await store.read(project)).items.find(({ id }) => id === row.item_id);
  const offer = item && offersFor(item).find(({ verb, key }) => verb === "choose" && key === c.req.param("letter"));
  if (offer?.action?.type !== "close" || `${item?.n}` !== c.req.param("n")) throw buttonRefusal();

  // A team shares one topic, so nobody knows whose press it is. With no name, every teammate would read "by you".
  const teammate = storage.dialect === "postgres" ? "a push button" : undefined;
  // A second press at the same moment finds the item closed. A notification has no undo, so nothing is held back.
  await store.dispatch(project, { ...offer.action, undoable: false }, { role: "person", teammate });
  await write([], ({ sql }) => sql.updateTable("push_items").set({ hash: null }).where("hash", "=", hash).execute());
  return c.json({ choice: offer.action.choice });
}

async function startPushing(server: Server, settings: PushSettings): Promise<Stop> {
  const look = await createPusher(server, settings);
  let looking: Promise<number | undefined> | undefined;
  const following = await follow(await server.inboxes(settings.team), undefined, () => {
    looking = look().catch((error) => {
      server.report(error);
      return Date.now() + RETRY_MS;
    });
    return looking;
  });
  const stopped = new AbortController();
  if (pushesWaits(server)) {
    const listen = createBroadcast(server);
    listen(conversationsFeed, settings.team, following.refresh, stopped.signal).catch(server.report);
  }
  return () => {
    stopped.abort();
    // Wait for a push that is being sent, so that it is recorded as sent.
    return Promise.all([following.stop(), looking]);
  };
}

/** Sends pushes through ntfy, and handles their buttons. New settings apply without a restart. */
export const push: Module = {
  routes: (app) => void app.post("/api/push/:key/:n/:letter", handleButton),

  /** Allows ntfy's web app, which presses a button from its own origin. */
  async allowsOrigin(origin, c) {
    if (!c.req.path.startsWith("/api/push/")) return false;
    const isNtfy = (await allSettings(c.var.server.storage)).some(({ topicUrl }) => topicUrl.startsWith(`${origin}/`));
    if (isNtfy) c.header("access-control-allow-origin", origin);
    return isNtfy;
  },

  async start(server) {
    let stops: Stop[] = [];
    let applied: string | undefined;
    let queue = Promise.resolve();

    async function apply(settings: PushSettings[]): Promise<void> {
      if (JSON.stringify(settings) === applied) return;
      await Promise.all(stops.map((stop) => stop()));
      stops = [];
      applied = undefined;
      for (const each of settings) stops.push(await startPushing(server, each));
      applied = JSON.stringify(settings);
    }

    function refresh(): Promise<void> {
      queue = queue
        .then(async () => apply(server.stopping.aborted ? [] : await allSettings(server.storage)))
        .catch(server.report);
      return queue;
    }

    const unwatch = await (await server.storage.use(PUSH)).watch(SETTINGS_TOPIC, refresh);
    await refresh();
    return () => {
      unwatch();
      return refresh();
    };
  },
};
