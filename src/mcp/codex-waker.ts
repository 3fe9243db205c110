import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { type Delivery, type DeliveryState, takeWake } from "../inbox/agents/delivery.ts";
import { CLAIM_MS, SECOND } from "../inbox/limits.ts";
import { nextDeadline } from "../inbox/rules/delivery.ts";
import type { LiveStore } from "../inbox/store.ts";
import { type Doorbell, slips } from "../local/conversations.ts";
import { type Following, follow } from "../local/follow.ts";
import { codexLocks, openCodexThreads } from "../local/host-homes.ts";
import { handByPointer } from "../local/pointer.ts";
import { isProcessAlive } from "../local/process.ts";
import { locateFolder } from "../local/store.ts";
import { watchFolder } from "../local/watch.ts";

const RETRY_MS = 30 * SECOND;

/** Resolves with whether Codex took the message. It gives up while the claim still holds. */
function queue(executable: string, thread: string, message: string): Promise<boolean> {
  // An upgrade may have moved the program since the thread last called.
  const program = existsSync(executable) ? executable : "codex";
  const args = ["queue", `--thread=${thread}`, `--message=${message}`];
  return new Promise<boolean>((resolve) => {
    execFile(program, args, { cwd: homedir(), timeout: CLAIM_MS * 0.8 }, (error) => resolve(!error)).stdin?.end();
  });
}

/**
 * The words go as they are where no hook will attach them: Codex starts none in a folder that is gone, and a thread
 * has no memory until the person has trusted the prompt hook.
 */
async function queueParcel(thread: string, { folder, executable }: Doorbell, delivery: Delivery): Promise<boolean> {
  const hand = (message: string) => queue(executable, thread, message);
  return existsSync(folder) && (await slips.memory(thread).read())
    ? handByPointer(delivery, hand)
    : hand(delivery.text);
}

/**
 * Wakes Codex threads with their answers. Each thread belongs to the server that it last called, or once that has
 * gone, to any. A closed thread is left alone, so that its answer still shows as waiting until it is resumed.
 */
export function createCodexWaker(store: () => LiveStore, deliveryStates: ReadonlyMap<string, DeliveryState>) {
  const retryAt = new Map<string, number>();
  let following: Promise<Following | undefined> | undefined;
  let unwatch: (() => void) | undefined;
  let isStopped = false;
  const nudge = (): void => void following?.then((started) => started?.nudge());

  const openThreads = async (): Promise<string[]> => openCodexThreads() ?? [...deliveryStates.keys()];

  /** Resolves with the time at which the thread next needs a look. */
  async function wake(conversation: string): Promise<number | undefined> {
    const doorbell = await slips.doorbell(conversation).read();
    if (!doorbell || (doorbell.server !== process.pid && isProcessAlive(doorbell.server))) return undefined;
    if (isStopped) return undefined;
    if ((retryAt.get(conversation) ?? 0) > Date.now()) return retryAt.get(conversation);
    const { project, place } = await locateFolder(doorbell.folder);
    const actor = { role: "agent", host: "codex", conversation, ...place } as const;
    // Its calls share this deliveryState, so an answer that a held call is about to return is not queued too.
    const delivery = await takeWake({ store: store(), project, actor }, deliveryStates.get(conversation) ?? {});
    if (delivery) {
      const isQueued = await queueParcel(conversation, doorbell, delivery).catch(() => false);
      // Releasing the claim is a change too, and would bring the next try at once.
      if (!isQueued) retryAt.set(conversation, Date.now() + RETRY_MS);
      await delivery.settle(isQueued);
    }
    return nextDeadline((await store().read(project)).items, Date.now());
  }

  async function look(): Promise<number | undefined> {
    const threads = await openThreads().catch(() => []);
    const times = await Promise.all(threads.map((thread) => wake(thread).catch(() => Date.now() + RETRY_MS)));
    const first = Math.min(...times.map((time) => time ?? Infinity));
    return first === Infinity ? undefined : first;
  }

  function start(): void {
    if (following || isStopped) return;
    // An inbox folder that cannot be opened is reported by the next call.
    following = (async () => follow(store(), undefined, look))().catch(() => undefined);
    unwatch = watchFolder(codexLocks(), nudge);
  }

  return {
    start,

    async expect(thread: string, folder: string, executable = "codex"): Promise<void> {
      start();
      // If this cannot be written, neither can the item, and that fault is the one worth telling.
      await slips
        .doorbell(thread)
        .write({ folder, executable, server: process.pid })
        .catch(() => undefined);
    },

    stop(): void {
      isStopped = true;
      unwatch?.();
      void following?.then((started) => started?.stop());
    },
  };
}
