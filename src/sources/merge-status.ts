/** Decides a notification's status at a sync, from what is stored here and what its source now says. */
import { type NotificationStatus, WAITING } from "./model.ts";
import type { NotificationRow } from "./schema.ts";
import type { RemoteNotification } from "./source.ts";

type Stored = Pick<NotificationRow, "status" | "remote_status" | "updated_at">;

/**
 * A notification's status, given what its source says now. News always brings it back: after an unsubscribe, the
 * source sends only what should get through, such as a mention. Without news, the source's status is taken only when
 * it has changed since the last sync and no action is queued.
 */
export function statusAfter(
  stored: Stored,
  remote: Pick<RemoteNotification, "status" | "updatedAt">,
  hasQueuedAction: boolean,
): NotificationStatus {
  if (remote.updatedAt > stored.updated_at) return remote.status;
  if (hasQueuedAction || remote.status === stored.remote_status) return stored.status;
  // A delete or an unsubscribe here may be what changed it there, so only a restore at the source brings it back.
  return WAITING.includes(stored.status) || stored.remote_status === "Deleted" ? remote.status : stored.status;
}
