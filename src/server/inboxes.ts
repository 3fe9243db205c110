import { InboxError } from "../inbox/error.ts";
import { LOCAL_TEAM } from "../inbox/team.ts";
import { openLocalStore } from "../local/store.ts";
import type { Server } from "./context.ts";

/** Returns the inbox store of a personal server: the same files that local hosts use. No other team can reach them. */
export function personalInboxes(): Server["inboxes"] {
  const store = openLocalStore();
  return async (team) => {
    if (team === LOCAL_TEAM) return store;
    throw new InboxError("forbidden", "This server holds one person's inbox. Teams need AGENT_INBOX_DATABASE_URL.");
  };
}
