import { listSources } from "./accounts.ts";
import type { SourcesContext } from "./context.ts";
import type { NotificationsPage } from "./model.ts";
import { countWaiting, listNotifications, type NotificationQuery } from "./notifications.ts";

/** Reads all that a Notifications tab shows. It makes no request to any source. */
export async function readNotificationsPage(
  context: SourcesContext,
  query: NotificationQuery,
): Promise<NotificationsPage> {
  const [sources, counts, page] = await Promise.all([
    listSources(context),
    countWaiting(context),
    listNotifications(context, query),
  ]);
  return { sources, ...counts, ...page };
}
