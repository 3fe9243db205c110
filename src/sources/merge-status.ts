import type { NotificationStatus } from "./model.ts";
import type { NotificationRow } from "./schema.ts";
import type { RemoteNotification } from "./source.ts";

type Known = Pick<NotificationRow, "status" | "remote_status" | "updated_at">;

/**
 * A notification's status, given what its source says now. News brings back anything but an unsubscribed one.
 * Short of news, the source has its way only where it has changed its mind and nothing here is on its way there.
 */
export function statusAfter(
  known: Known,
  remote: Pick<RemoteNotification, "status" | "updatedAt">,
  hasQueuedAction: boolean,
): NotificationStatus {
  if (known.status === "Unsubscribed") return known.status;
  if (remote.updatedAt > known.updated_at) return remote.status;
  if (hasQueuedAction || remote.status === known.remote_status) return known.status;
  // Deleting a notification here may well be what made it read there.
  return known.status === "Deleted" && known.remote_status !== "Deleted" ? known.status : remote.status;
}
