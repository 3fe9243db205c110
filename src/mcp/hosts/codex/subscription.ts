/**
 * Shows one thread's requests as prompts. Only a subscriber gets them, but Codex never closes a thread that has one, so
 * we subscribe only while it is active.
 */
import type { Decision, PromptRequest } from "../../../inbox/conversations/prompt.ts";
import type { Decide, OpenPrompt } from "../../../inbox/conversations/tracker.ts";
import { ignoreError } from "../../../inbox/debug.ts";
import type { Daemon } from "./daemon.ts";
import type { DaemonEvent, FileChange, RequestId, ResumedThread, Thread, ThreadItem, Turn } from "./protocol.ts";
import { dialogFor, UNKNOWN_DIALOG } from "./requests.ts";

/** How long after a thread says that it waits its request may still be on the way. */
const REQUEST_DELAY_MS = 500;

export interface SubscriptionOwner {
  openPrompt(request: PromptRequest, decide?: Decide): OpenPrompt;
  /** Gets the thread's settings before any of its requests is shown. */
  onSettings(settings: ResumedThread): Promise<void>;
}

export type ThreadSubscription = ReturnType<typeof createSubscription>;

export function createSubscription(daemon: Daemon, thread: Thread, owner: SubscriptionOwner) {
  const threadId = thread.id;
  const subagent = thread.parentThreadId ? (thread.agentNickname ?? "subagent") : undefined;
  const prompts = new Map<RequestId | "unknown", OpenPrompt>();
  const changes = new Map<string, FileChange[]>();
  let { cwd, status } = thread;
  let turnId: string | undefined;
  let isJoined = false;
  let hasJoined = false;
  /** How many calls need the subscription now, whatever the thread's status. */
  let holders = 0;
  let isEnded = false;
  let unknownTimer: NodeJS.Timeout | undefined;

  const noteItem = (item: ThreadItem | undefined): unknown => item?.changes && changes.set(item.id, item.changes);

  function noteTurn(turn: Turn | undefined): void {
    turnId = turn?.id;
    for (const item of turn?.items ?? []) noteItem(item);
  }

  function close(id: RequestId | "unknown"): void {
    void prompts.get(id)?.close();
    prompts.delete(id);
  }

  /** Subscribes, which repeats the open requests. It fails until the thread's first prompt has been stored. */
  async function join(): Promise<boolean> {
    // Nothing else has the diff of a change that was proposed before we joined.
    const initialTurnsPage = status.type === "active" ? { limit: 1, itemsView: "full" } : undefined;
    const resumed = await daemon
      .call("thread/resume", { threadId, excludeTurns: true, initialTurnsPage })
      .catch(ignoreError("subscribe to a Codex thread"));
    if (!resumed) return false;
    isJoined = hasJoined = true;
    cwd = resumed.thread.cwd;
    if (initialTurnsPage) noteTurn(resumed.initialTurnsPage?.data[0]);
    await (isEnded ? leave() : owner.onSettings(resumed));
    return true;
  }

  /** Codex subscribes every client to a new subagent, so this is needed even if we never joined. */
  async function leave(): Promise<void> {
    isJoined = false;
    clearTimeout(unknownTimer);
    for (const id of [...prompts.keys()]) close(id);
    changes.clear();
    await daemon.call("thread/unsubscribe", { threadId }).catch(ignoreError("unsubscribe from a Codex thread"));
  }

  /** Shows a wait that no request accounts for, after a moment. */
  function checkUnknownWait(): void {
    clearTimeout(unknownTimer);
    if (isEnded || status.type !== "active" || status.activeFlags.length === 0) {
      close("unknown");
      return;
    }
    unknownTimer = setTimeout(() => {
      if (prompts.size === 0) prompts.set("unknown", owner.openPrompt({ ...UNKNOWN_DIALOG, subagent }));
    }, REQUEST_DELAY_MS);
  }

  function onRequest(id: RequestId, event: DaemonEvent): void {
    const dialog = prompts.has(id) ? undefined : dialogFor(event, { cwd, changesOf: (item) => changes.get(item) });
    if (!dialog) return;
    const { prompt, responseTo } = dialog;
    const decide =
      responseTo && ((decision: Decision) => daemon.respond(id, responseTo(decision)).then(() => "sent" as const));
    close("unknown");
    prompts.set(id, owner.openPrompt({ ...prompt, subagent }, decide));
  }

  /** Joins or leaves, to match the thread's status. */
  async function update(): Promise<void> {
    if (status.type !== "active") await (holders > 0 ? undefined : leave());
    else if (!isJoined) await join();
    checkUnknownWait();
  }

  return {
    update,
    isActive: () => status.type === "active",
    hasJoined: () => hasJoined,

    async handle(event: DaemonEvent): Promise<void> {
      const { method, id, params } = event;
      if (isEnded) return;
      if (id !== undefined) return onRequest(id, event);
      if (method === "thread/status/changed" && params.status) {
        status = params.status;
        await update();
      } else if (method === "serverRequest/resolved" && params.requestId !== undefined) {
        close(params.requestId);
        checkUnknownWait();
      } else if (method === "turn/started") noteTurn(params.turn);
      else if (method === "item/started") noteItem(params.item);
      else if (method === "item/fileChange/patchUpdated") changes.set(params.itemId ?? "", params.changes ?? []);
      else if (method === "thread/settings/updated" && isJoined) await join();
    },

    /** Runs `work` with fresh settings, and stays subscribed meanwhile. It is told whether subscribing worked. */
    async whileJoined<T>(work: (isJoined: boolean) => Promise<T>): Promise<T> {
      holders++;
      try {
        return await work(await join());
      } finally {
        if (--holders === 0 && status.type !== "active") await leave();
      }
    },

    /** Interrupts its turn, if one runs. Codex refuses if that is another turn by now. */
    async interrupt(): Promise<void> {
      if (status.type !== "active" || !(isJoined || (await join()))) return;
      if (turnId) await daemon.call("turn/interrupt", { threadId, turnId });
    },

    end(): Promise<void> {
      isEnded = true;
      return leave();
    },
  };
}
