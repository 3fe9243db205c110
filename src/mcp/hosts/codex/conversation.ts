/** Keeps the record of one conversation that Codex's daemon runs, with its subagents' prompts. */
import type { Identity, ProcessIdentity } from "../../../inbox/conversations/conversation.ts";
import { hasUnfinishedItem } from "../../../inbox/conversations/identity.ts";
import type { LiveConversationStore } from "../../../inbox/conversations/store.ts";
import { type OpenPrompt, trackConversation } from "../../../inbox/conversations/tracker.ts";
import { ignoreError } from "../../../inbox/debug.ts";
import { timeOf } from "../../../inbox/item.ts";
import { SECOND } from "../../../inbox/limits.ts";
import { createBackgroundJob } from "../../../local/background-job.ts";
import { locateFolder, openStore } from "../../../local/store.ts";
import type { Daemon } from "./daemon.ts";
import { readLastTurn } from "./last-turn.ts";
import { createMessenger } from "./messenger.ts";
import type { DaemonEvent, Thread, ThreadStatus } from "./protocol.ts";
import { planPrompt } from "./requests.ts";
import { sandboxReadOnlyReason } from "./sandbox.ts";
import { createSubscription, type ThreadSubscription } from "./subscription.ts";
import { type CodexTerminal, terminalStateOf } from "./terminal.ts";

/** A turn that ended this recently is news, even if it was over before our server had started. */
const RECENT_MS = 10 * SECOND;

export interface DaemonContext {
  daemon: Daemon;
  store: LiveConversationStore;
  daemonProcess: ProcessIdentity;
  ownProcess: ProcessIdentity;
}

const titlesOf = ({ name, preview }: Thread) => ({ title: name ?? undefined, firstPrompt: preview || undefined });

export type DaemonConversation = Awaited<ReturnType<typeof openConversation>>;

/** Writes nothing until `start`. With no terminal, the conversation lasts until the daemon closes its thread. */
export async function openConversation(context: DaemonContext, thread: Thread, terminal: CodexTerminal | undefined) {
  const { daemon, store, daemonProcess, ownProcess } = context;
  const threadId = thread.id;
  let { cwd } = thread;
  let location = await locateFolder(cwd);
  const readOnlyReasons = new Map([[threadId, await sandboxReadOnlyReason({ type: "readOnly" }, [thread.cwd])]]);
  const subscriptions = new Map<string, ThreadSubscription>();
  let plan: OpenPrompt | undefined;
  let isEnded = false;

  const identity = (): Identity => ({
    ...{ host: "codex", hostId: threadId, project: location.project, ...location.place },
    ...{ process: terminal?.process ?? daemonProcess, adapter: ownProcess, tmux: terminal?.tmux },
    ...{ canTell: true, canStop: true, readOnlyReason: [...readOnlyReasons.values()].find(Boolean) },
  });

  const main = subscribe(thread);
  const messenger = createMessenger(daemon, threadId, main, () => !isEnded && !identity().readOnlyReason);
  const tracker = trackConversation(store, {
    identity,
    promptProcess: ownProcess,
    tell: messenger.tell,
    whyHeld: messenger.whyHeld,
    stop: () => Promise.all([...subscriptions.values()].map((each) => each.interrupt())),
  });
  const readRecord = () => store.read(tracker.id).catch(ignoreError("read a conversation's record"));
  const report: typeof tracker.report = async (news) => (isEnded ? undefined : tracker.report(news));
  const terminalState = async () => (terminal && !isEnded ? terminalStateOf(terminal) : "open");
  const job = createBackgroundJob(async () => {
    if ((await terminalState()) !== "open") return Date.now() + SECOND;
    const record = await readRecord();
    if (record) messenger.noteRecord(record);
    return tracker.check();
  });
  const unwatch = await store.watch(job.trigger, tracker.id);

  function subscribe(each: Thread): ThreadSubscription {
    const subscription = createSubscription(daemon, each, {
      openPrompt: (request, decide) => tracker.openPrompt(request, decide),
      async onSettings({ thread: latest, sandbox, runtimeWorkspaceRoots = [] }) {
        if (each === thread) [cwd, location] = [latest.cwd, await locateFolder(latest.cwd)];
        const workspace = [latest.cwd, location.place.checkout ?? cwd, ...runtimeWorkspaceRoots];
        readOnlyReasons.set(each.id, await sandboxReadOnlyReason(sandbox, workspace));
        void report(each === thread ? titlesOf(latest) : {});
      },
    });
    subscriptions.set(each.id, subscription);
    return subscription;
  }

  /** Reports how the last turn ended, and resolves with its plan. With `knownUntil`, an earlier end changes no state. */
  async function reportLastTurn({ type }: ThreadStatus, knownUntil = -Infinity): Promise<string | undefined> {
    const last = await readLastTurn(daemon, threadId);
    const state = type === "systemError" ? "failed" : (last?.report.state ?? "idle");
    location = await locateFolder(cwd);
    await report({ ...last?.report, state: (last?.endedAt ?? 0) > knownUntil ? state : undefined });
    return last?.plan;
  }

  function showPlan(text: string | undefined): void {
    if (text && terminal && !isEnded) plan ??= tracker.openPrompt(planPrompt(text));
  }

  /** Only a subscriber is told the sandbox, and a short first turn can be over before we have become one. */
  const readSettings = async (): Promise<void> => (main.hasJoined() ? undefined : main.whileJoined(async () => {}));

  function closePlan(): void {
    void plan?.close();
    plan = undefined;
  }

  async function onStatus(status: ThreadStatus): Promise<void> {
    if (status.type !== "active") return reportLastTurn(status).then(showPlan).then(readSettings);
    closePlan();
    messenger.noteTurnStart();
    void report({ state: "working" });
  }

  function moveTo(next: CodexTerminal | undefined): Promise<void> {
    terminal = next;
    // A record starts again as idle when its process changes.
    return report({ state: main.isActive() ? "working" : undefined });
  }

  /** Stops following it. `exited` removes its row, `lost` marks its state as unknown, and `left` changes nothing. */
  async function end(how: "exited" | "lost" | "left"): Promise<void> {
    if (isEnded) return;
    isEnded = true;
    messenger.end();
    closePlan();
    await Promise.all([job.stop(), unwatch(), ...[...subscriptions.values()].map((each) => each.end())]);
    if (how === "lost") await tracker.report({ state: "unknown" });
    if (how !== "exited") return;
    const inbox = await openStore().read(location.project).catch(ignoreError("read the list"));
    await tracker.exit({ keepsRecord: !inbox || hasUnfinishedItem(inbox, threadId) });
  }

  return {
    end,
    moveTo,
    isEnded: () => isEnded,
    hasTerminal: () => terminal !== undefined,

    async start(): Promise<void> {
      const before = await readRecord();
      await report(titlesOf(thread));
      if (thread.status.type === "active") return onStatus(thread.status).then(main.update);
      const isBehind = /working|unknown/.test((await readRecord())?.state ?? "");
      const knownUntil = before ? timeOf(before.updatedAt) : Date.now() - RECENT_MS;
      const lastPlan = await reportLastTurn(thread.status, isBehind ? undefined : knownUntil);
      if ((await readRecord())?.state === "finished") showPlan(lastPlan);
      await readSettings();
    },

    /** The person has started another conversation in this terminal, and so has seen how this one's turn ended. */
    async noteNewConversationIn({ process }: CodexTerminal): Promise<void> {
      if (process.pid !== terminal?.process.pid || main.isActive()) return;
      closePlan();
      await report({ state: "idle" });
    },

    addSubagent: (subagent: Thread): Promise<void> => subscribe(subagent).update(),

    async handle(id: string, event: DaemonEvent): Promise<void> {
      const { method, params } = event;
      const wasActive = main.isActive();
      if (isEnded) return;
      if (id !== threadId) return subscriptions.get(id)?.handle(event);
      messenger.handle(event);
      if (method === "thread/name/updated") void report({ title: params.threadName ?? undefined });
      const status = method === "thread/status/changed" ? params.status : undefined;
      if (status?.type === "active" && !wasActive) await onStatus(status);
      await main.handle(event);
      if (status && status.type !== "active" && (wasActive || status.type === "systemError")) await onStatus(status);
    },

    /** Ends the conversation if its terminal has gone. A turn that the person left running by quitting keeps its row. */
    async checkTerminal(): Promise<void> {
      const state = await terminalState();
      if (state === "open") return;
      if (state === "killed") return end("left");
      if (![...subscriptions.values()].some((each) => each.isActive())) return end("exited");
      await moveTo(undefined);
    },
  };
}
