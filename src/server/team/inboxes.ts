import type { Storage } from "../../database/database.ts";
import type { LiveStore } from "../../inbox/store.ts";
import type { Server } from "../context.ts";
import { personalInboxes } from "../inboxes.ts";
import { createLimit, sendRateOf } from "./rates.ts";
import { createDatabaseStore } from "./store.ts";
import { INBOXES } from "./tables.ts";

/**
 * Returns the function that opens a team's inbox store: the local files, or PostgreSQL on a team server. The limit on
 * new items is applied here, so that it holds on every route.
 */
export function inboxesIn(storage: Storage): Server["inboxes"] {
  const rate = sendRateOf(storage);
  const limit = rate === undefined ? undefined : createLimit(storage, "new items", rate);
  const open: Server["inboxes"] =
    storage.dialect === "postgres"
      ? async (team) => createDatabaseStore(await storage.use(INBOXES), team)
      : personalInboxes();

  /** Applies the rate limit to agents' new items. Answering and delivering are never limited. */
  const limited = (store: LiveStore, team: string): LiveStore => ({
    ...store,
    async dispatch(project, action, actor) {
      if (action.type === "flag" && actor.role === "agent") await limit?.(`${team} ${actor.host}`);
      return store.dispatch(project, action, actor);
    },
  });

  const stores = new Map<string, LiveStore>();
  return async (team) => {
    const store = stores.get(team) ?? limited(await open(team), team);
    if (!stores.has(team)) stores.set(team, store);
    return stores.get(team) ?? store;
  };
}
