import { InboxError } from "../inbox/error.ts";
import { LOCAL_TEAM } from "../inbox/team.ts";
import { openLocalStore } from "../local/store.ts";
import type { Server } from "./context.ts";

/** The same files that the band shows. They are one person's, so no other team reaches them. */
export function personalInboxes(): Server["inboxes"] {
  const store = openLocalStore();
  return async (team) => {
    if (team === LOCAL_TEAM) return store;
    throw new InboxError("forbidden", "This server holds one person's inbox. Teams need AGENT_INBOX_DATABASE_URL.");
  };
}
