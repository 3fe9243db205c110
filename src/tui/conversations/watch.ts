/** Watches the conversations' records for the full-screen inbox, and claims their alerts. */
import { claimWaitAlerts } from "../../inbox/claim-alerts.ts";
import type { Conversation } from "../../inbox/conversations/conversation.ts";
import type { LiveConversationStore } from "../../inbox/conversations/store.ts";
import { messageOf } from "../../inbox/error.ts";
import { SECOND } from "../../inbox/limits.ts";
import { serially } from "../../inbox/serial.ts";
import type { Wait } from "../../inbox/view/waits.ts";
import { createBackgroundJob } from "../../local/background-job.ts";
import type { SnapshotWatcher } from "../snapshot.ts";

const RETRY_MS = 2 * SECOND;

export interface ConversationsListener {
  /** With a fault there are none, so that nothing stale can be answered. */
  onConversations(conversations: readonly Conversation[], fault?: string): void;
  /** Without it, the alerts are left to other surfaces. */
  onAlert?(waits: Wait[]): void;
}

export async function watchConversations(
  store: LiveConversationStore,
  { onConversations, onAlert }: ConversationsListener,
): Promise<SnapshotWatcher> {
  // What was due before the person opened the inbox is in front of them, and needs no bell.
  const openedAt = Date.now();
  let conversations: readonly Conversation[] | undefined;
  let fault: string | undefined;

  const refresh = serially(async () => {
    const before = { conversations, fault };
    try {
      [conversations, fault] = [await store.list(), undefined];
    } catch (error) {
      [conversations, fault] = [[], messageOf(error)];
    }
    if (fault === undefined ? conversations !== before.conversations : fault !== before.fault) {
      onConversations(conversations, fault);
    }
  });

  const job = createBackgroundJob(async () => {
    await refresh();
    if (fault !== undefined) return Date.now() + RETRY_MS;
    if (!onAlert) return undefined;
    const { waits, nextAt } = await claimWaitAlerts(store, conversations ?? [], Date.now(), openedAt);
    if (waits.length > 0) onAlert(waits);
    return nextAt;
  });
  const unwatch = await store.watch(job.trigger);
  job.trigger();
  return {
    refresh,
    stop() {
      // A read from a silent server must not hold up quitting.
      void job.stop();
      return unwatch();
    },
  };
}
