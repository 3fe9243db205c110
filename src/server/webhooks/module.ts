import { SECOND } from "../../inbox/limits.ts";
import { requires } from "../authenticate.ts";
import type { Feed, Module, Server } from "../context.ts";
import { gather } from "../gather.ts";
import { isPerson } from "../principal.ts";
import { revisionOf } from "../revision.ts";
import { startDispatcher } from "./dispatcher.ts";
import { shortened } from "./events.ts";
import { list, type Subscriber } from "./subscriptions.ts";
import { outboxOf, WEBHOOKS } from "./tables.ts";
import { allowedFrom } from "./target.ts";

/** However fast events go out, the page looks no more often than this. */
const GATHER_MS = SECOND / 2;

const listFor = async ({ storage, inboxes }: Server, team: string, owner: Subscriber["owner"]) =>
  list({ storage, store: await inboxes(team), team, owner, credential: null });

/** Tables that cannot be opened, as without their key, say so in the view and leave the stream alone. */
const feed: Feed = {
  name: "delivery",
  scope: "person",
  revisions: async (server, team) => ({ webhooks: await listFor(server, team, null).then(revisionOf, () => 0) }),
  async watch({ storage }, team, onChange) {
    const { nudge, stop } = gather(GATHER_MS, onChange);
    const database = await storage.use(WEBHOOKS).catch(() => undefined);
    const unwatch = await database?.watch(outboxOf(team), nudge);
    return () => [unwatch?.(), stop()];
  },
};

/** Sends what the outbox holds, and serves the Delivery view. */
export const webhooks: Module = {
  feeds: [feed],
  routes(app, server) {
    app.get("/api/webhooks", requires("read"), async (c) => {
      const { principal } = c.var;
      const listed = await listFor(server, principal.team, isPerson(principal) ? null : principal.subject);
      const webhooks = listed.webhooks.map((each) => ({ ...each, events: shortened(each.events) }));
      return c.json({ ...listed, webhooks });
    });
  },
  async start(server) {
    allowedFrom();
    return startDispatcher(server);
  },
};
