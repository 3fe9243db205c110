/** Chooses, of all our MCP servers that Codex has started, the one that follows its daemon. Another takes over when it ends. */
import { setTimeout as sleep } from "node:timers/promises";
import type { ProcessIdentity } from "../../../inbox/conversations/conversation.ts";
import { shortHash } from "../../../inbox/conversations/hash.ts";
import type { LiveConversationStore } from "../../../inbox/conversations/store.ts";
import { debugError, ignoreError } from "../../../inbox/debug.ts";
import { withLock } from "../../../inbox/files/lock.ts";
import { SECOND } from "../../../inbox/limits.ts";
import { localProcesses } from "../../../local/conversations.ts";
import { nodeDisk } from "../../../local/disk.ts";
import { codexHome } from "../../../local/host-homes.ts";
import { conversationsFolder } from "../conversation-files.ts";

const CHECK_MS = SECOND;
/** A daemon that was killed leaves its socket behind, so failing to connect can go on for days. */
const SLOWEST_RETRY_MS = 30 * SECOND;

/** The process that the file names. A damaged file names none. */
async function leaderIn(path: string): Promise<ProcessIdentity | undefined> {
  try {
    return JSON.parse((await nodeDisk.read(path)) ?? "null") ?? undefined;
  } catch (error) {
    return debugError("read who follows Codex's daemon", error);
  }
}

/** Containers that share an inbox folder each have a daemon, and cannot see each other's processes. */
function leaderFileFor({ machine, namespace }: ProcessIdentity) {
  const key = `codex-daemon-${shortHash(`${machine} ${namespace} ${codexHome()}`)}`;
  return { key, path: `${conversationsFolder()}/${key}.json` };
}

/** Runs until `signal` aborts, and never fails. */
export async function followDaemonWhenLeader(store: LiveConversationStore, signal: AbortSignal): Promise<void> {
  const own = await localProcesses.identify(process.pid);
  const { key, path } = leaderFileFor(own);

  async function isFree(): Promise<boolean> {
    const leader = await leaderIn(path);
    return !leader || leader.pid === own.pid || !(await localProcesses.isRunning(leader));
  }

  const claim = (): Promise<boolean> =>
    withLock(nodeDisk, { folder: conversationsFolder(), key, timeoutMs: 5 * SECOND }, async ({ write }) => {
      if (!(await isFree())) return false;
      await write(path, JSON.stringify(own));
      return true;
    });

  /** Stops following if the file was removed and another server has claimed it since. */
  async function lead(): Promise<void> {
    const { followDaemon } = await import("./threads.ts");
    const leading = new AbortController();
    const stop = (): void => leading.abort();
    const timer = setInterval(async () => {
      const isLeader =
        (await leaderIn(path))?.pid === own.pid || (await claim().catch(ignoreError("claim the daemon")));
      if (isLeader === false) stop();
    }, CHECK_MS);
    signal.addEventListener("abort", stop);
    try {
      if (!signal.aborted) await followDaemon(store, leading.signal);
    } finally {
      clearInterval(timer);
      signal.removeEventListener("abort", stop);
      // A server of the next daemon must not have to wait for this one's next try.
      if ((await leaderIn(path))?.pid === own.pid) await nodeDisk.remove(path);
    }
  }

  for (let waitMs = CHECK_MS; !signal.aborted; await sleep(waitMs, undefined, { signal }).catch(() => {})) {
    try {
      if ((await isFree()) && (await claim())) await lead();
      waitMs = CHECK_MS;
    } catch (error) {
      debugError("follow Codex's daemon", error);
      waitMs = Math.min(waitMs * 2, SLOWEST_RETRY_MS);
    }
  }
}
