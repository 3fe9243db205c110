import { debugError, ignoreError } from "../debug.ts";
import { MINUTE, SECOND } from "../limits.ts";
import { serially } from "../serial.ts";
import { isUnavailable } from "./connection.ts";
import { LEASE_CHECK_MS, type MachineFiles, renewalMs } from "./machine-files.ts";
import { HEARTBEAT_MS, OWNERS_KEY } from "./machine-protocol.ts";
import { createMachineSync, type MachineOptions } from "./machine-sync.ts";
import { followEvents } from "./remote-events.ts";

/**
 * Keeps a server in step with this machine's conversations, in the background of each long-running process. Every such
 * process sends its own changes. The one that has the lease also sends heartbeats and other processes' changes, such as a
 * short-lived hook's, and takes the person's actions. No host waits for any of it.
 */

type Stop = () => Promise<void>;

export interface RelayOptions extends MachineOptions {
  /** Absent where files cannot be watched, as in Claude Code's mod. */
  watchLocal?: ((onChange: () => void) => Promise<Stop>) | undefined;
}

export interface Relay {
  /** Sends a change that this process has just made. */
  trigger(): void;
  stop: Stop;
}

/** The pause after a failure. A server that is older, or that refuses the token, is asked less often. */
const pauseAfter = (error: unknown): number => (isUnavailable(error) ? 2 * SECOND : MINUTE);

export function startRelay(options: RelayOptions, files: MachineFiles): Relay {
  const { network, connection, watchLocal } = options;
  const { sync } = createMachineSync(options, files);
  const actionsFeed = followEvents(network, connection.url, connection.agentToken, "machine-actions");
  const stopping = new AbortController();
  /** Set while this process has the lease. */
  let watches: Stop[] | undefined;
  let timer: { cancel(): void } | undefined;
  let machineId: string | undefined;
  let hasChanges = false;
  // By `performance.now()`, which a change of the clock does not move.
  let [heartbeatAt, leaseCheckAt, pausedUntil] = [0, 0, 0];

  async function stopWatching(): Promise<void> {
    const stops = watches ?? [];
    watches = undefined;
    await Promise.all(stops.map((stop) => stop()));
  }

  function onActions(key?: string): void {
    if (key !== undefined && key !== machineId && key !== OWNERS_KEY) return;
    heartbeatAt = 0;
    // With a key the event came from the server, which is therefore back.
    if (key !== undefined) pausedUntil = 0;
    void run();
  }

  async function checkLease(): Promise<void> {
    // If the lease cannot be written, as on a full disk, the server must still hear of this machine.
    const isHeld = (await files.holdLease(Boolean(watchLocal)).catch(ignoreError("take the relay's lease"))) ?? true;
    leaseCheckAt = performance.now() + (isHeld ? renewalMs(Boolean(watchLocal)) : LEASE_CHECK_MS);
    if (!isHeld) return stopWatching();
    if (watches || stopping.signal.aborted) return;
    heartbeatAt = 0;
    watches = [await actionsFeed.watch(onActions)];
    const stop = await watchLocal?.(trigger);
    if (stop) await (watches ? watches.push(stop) : stop());
  }

  async function syncIfDue(): Promise<void> {
    const isForced = watches !== undefined && performance.now() >= heartbeatAt;
    if (performance.now() < pausedUntil || !(hasChanges || isForced)) return;
    hasChanges = false;
    if (isForced) heartbeatAt = performance.now() + HEARTBEAT_MS - SECOND;
    try {
      machineId = (await sync({ isForced, takesActions: watches !== undefined, signal: stopping.signal }))?.machineId;
    } catch (error) {
      debugError("sync conversations with the server", error);
      [hasChanges, heartbeatAt, pausedUntil] = [true, 0, performance.now() + pauseAfter(error)];
    }
  }

  const run = serially(async () => {
    if (stopping.signal.aborted) return;
    if (performance.now() >= leaseCheckAt) await checkLease().catch(ignoreError("start to relay conversations"));
    await syncIfDue();
    timer?.cancel();
    if (stopping.signal.aborted) return;
    // The heartbeat shares the lease's timer, unless a sync for an action has put the two far apart.
    const heartbeatDueBy = watches ? Math.max(heartbeatAt, pausedUntil) + LEASE_CHECK_MS : Infinity;
    const next = Math.min(leaseCheckAt, heartbeatDueBy, hasChanges ? pausedUntil : Infinity);
    timer = network.after(Math.max(0, next - performance.now()) + 1, run);
  });

  function trigger(): void {
    hasChanges = true;
    void run();
  }

  void run();
  return {
    trigger,
    async stop() {
      stopping.abort();
      timer?.cancel();
      await stopWatching();
      await files.releaseLease().catch(ignoreError("release the relay's lease"));
    },
  };
}
