/** Reads how a thread's latest turn ended, which needs no subscription. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Report } from "../../../inbox/conversations/action.ts";
import { ignoreError } from "../../../inbox/debug.ts";
import { SECOND } from "../../../inbox/limits.ts";
import type { Daemon } from "./daemon.ts";
import type { Turn } from "./protocol.ts";

const STATES = { completed: "finished", failed: "failed", interrupted: "idle", inProgress: "idle" } as const;

/** A plan is followed by at most the closing message and its reasoning. */
const PLAN_WITHIN_ITEMS = 4;

export interface LastTurn {
  report: Report;
  endedAt: number;
  /** The plan that it proposed. */
  plan?: string;
}

/**
 * A thread's status changes a moment before its turn's end is stored. Until then the turn has no time of ending, and
 * may be listed as interrupted. The next turn may also have begun by now.
 */
async function readEndedTurn(daemon: Daemon, threadId: string): Promise<Turn | undefined> {
  for (let pauseMs = 5; ; pauseMs *= 2) {
    const [turn] = (await daemon.call("thread/turns/list", { threadId, limit: 1 })).data;
    if (turn?.completedAt !== null || pauseMs > 2 * SECOND) return turn;
    if ((await daemon.call("thread/read", { threadId })).thread.status.type === "active") return turn;
    await sleep(pauseMs);
  }
}

/** Nothing for a thread that has had no turn. */
export async function readLastTurn(daemon: Daemon, threadId: string): Promise<LastTurn | undefined> {
  const turn = await readEndedTurn(daemon, threadId).catch(ignoreError("read a Codex turn"));
  if (!turn) return undefined;
  const items =
    turn.status === "completed"
      ? await daemon
          .call("thread/items/list", { threadId, turnId: turn.id, limit: PLAN_WITHIN_ITEMS, sortDirection: "desc" })
          .catch(ignoreError("read a Codex turn's items"))
      : undefined;
  const said = turn.items.findLast(({ type }) => type === "agentMessage")?.text;
  return {
    report: {
      state: STATES[turn.status],
      // A turn that finished in silence must not show the words of the one before.
      lastMessage: said ?? (turn.status === "completed" ? "" : undefined),
      failure: turn.error?.message,
    },
    endedAt: (turn.completedAt ?? 0) * SECOND,
    plan: items?.data.find(({ item }) => item.type === "plan")?.item.text,
  };
}
