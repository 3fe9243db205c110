import { listSources } from "./accounts.ts";
import type { Hub } from "./hub.ts";
import type { Tray } from "./model.ts";
import { countWaiting, listNotifications, type NotificationQuery } from "./notifications.ts";

/** All that a Notifications tab shows. It makes no request to any source. */
export async function readTray(hub: Hub, query: NotificationQuery): Promise<Tray> {
  const [sources, counts, page] = await Promise.all([
    listSources(hub),
    countWaiting(hub),
    listNotifications(hub, query),
  ]);
  return { sources, ...counts, ...page };
}
