/** Follows all the threads of Codex's daemon, and gives each one's events, in order, to its conversation. */
import { conversationIdOf } from "../../../inbox/conversations/conversation.ts";
import type { LiveConversationStore } from "../../../inbox/conversations/store.ts";
import { debug, ignoreError } from "../../../inbox/debug.ts";
import { SECOND } from "../../../inbox/limits.ts";
import { localProcesses } from "../../../local/conversations.ts";
import { type DaemonContext, type DaemonConversation, openConversation } from "./conversation.ts";
import { connectToDaemon, startOurServer } from "./daemon.ts";
import type { DaemonEvent } from "./protocol.ts";
import { findTerminal } from "./terminal.ts";

const TERMINAL_CHECK_MS = SECOND;

/** Codex tells every client a thread's goal when any client resumes it, and gives no other sign of that. */
const RESUME_SIGNS = ["thread/goal/cleared", "thread/goal/updated"];

/** Runs until the daemon goes or `signal` aborts. It rejects if it cannot connect. */
export async function followDaemon(store: LiveConversationStore, signal: AbortSignal): Promise<void> {
  /** By thread: its conversation, as of the end of the work that is queued for that thread. */
  const queues = new Map<string, Promise<DaemonConversation | undefined>>();
  const conversations = new Map<string, DaemonConversation>();
  const early: DaemonEvent[] = [];
  let onEvent = (event: DaemonEvent): void => void early.push(event);
  const daemon = await connectToDaemon((event) => onEvent(event));
  const diagnostics = await daemon.call("server/diagnostics", {}).catch(ignoreError("ask for the daemon's process"));
  const context: DaemonContext = {
    daemon,
    store,
    daemonProcess: await localProcesses.identify(diagnostics?.process.id ?? process.ppid),
    ownProcess: await localProcesses.identify(process.pid),
  };

  /** Nothing for a thread that gets no row. Without `isResumed`, so is one whose terminal has gone. */
  async function open(threadId: string, isResumed: boolean): Promise<DaemonConversation | undefined> {
    const { thread } = await daemon.call("thread/read", { threadId });
    if (thread.ephemeral || thread.status.type === "notLoaded") return undefined;
    if (thread.parentThreadId) {
      const parent = await queues.get(thread.parentThreadId);
      if (parent?.isEnded() === false) return parent.addSubagent(thread).then(() => parent);
      return void (await daemon.call("thread/unsubscribe", { threadId }));
    }
    const terminal = await findTerminal(daemon, threadId);
    if (terminal === "not-found" && !isResumed) {
      const record = await store.read(conversationIdOf({ host: "codex", hostId: threadId }));
      if (record ? record.state === "gone" : thread.status.type !== "active") return undefined;
    }
    const found = terminal === "not-found" ? undefined : terminal;
    if (found && !thread.preview) for (const other of conversations.values()) void other.noteNewConversationIn(found);
    const conversation = await openConversation(context, thread, found);
    conversations.set(threadId, conversation);
    debug("conversation followed", { conversation: threadId, hasTerminal: found !== undefined });
    await conversation.start().catch(ignoreError("start a Codex conversation's record"));
    // This process ends with its own threads, and another must then be there to take over.
    void startOurServer(daemon, threadId);
    return conversation;
  }

  function enqueue(threadId: string, work: (known?: DaemonConversation) => Promise<DaemonConversation | undefined>) {
    const next = (queues.get(threadId) ?? Promise.resolve(undefined)).then((known) =>
      work(known?.isEnded() ? undefined : known).catch((error) => ignoreError("follow a Codex thread")(error) ?? known),
    );
    queues.set(threadId, next);
    return next;
  }

  /** Parents come before their subagents, because ids sort by time. */
  async function openLoaded(): Promise<void> {
    const { data } = await daemon.call("thread/loaded/list", {});
    for (const threadId of data.sort()) enqueue(threadId, async (known) => known ?? open(threadId, false));
  }

  /** A thread can be resumed before we have noticed that its earlier terminal has gone. */
  async function refreshTerminal(threadId: string, conversation: DaemonConversation): Promise<void> {
    await conversation.checkTerminal();
    if (conversation.isEnded() || conversation.hasTerminal()) return;
    const terminal = await findTerminal(daemon, threadId);
    if (typeof terminal === "object") await conversation.moveTo(terminal);
  }

  async function close(threadId: string): Promise<undefined> {
    const conversation = conversations.get(threadId);
    conversations.delete(threadId);
    await conversation?.checkTerminal();
    await conversation?.end("exited");
  }

  onEvent = (event) => {
    const { method, params } = event;
    const threadId = params.threadId ?? params.thread?.id;
    if (!threadId || params.thread?.ephemeral || method === "thread/closed") return;
    if (params.status?.type === "notLoaded") {
      const closing = enqueue(threadId, () => close(threadId));
      return void closing.then(() => queues.get(threadId) === closing && queues.delete(threadId));
    }
    const isResumed = RESUME_SIGNS.includes(method);
    const mayOpen = isResumed || method === "thread/started" || method === "thread/status/changed";
    enqueue(threadId, async (known) => {
      if (known && isResumed && conversations.has(threadId)) await refreshTerminal(threadId, known);
      if (known && !known.isEnded()) return known.handle(threadId, event).then(() => known);
      const opened = mayOpen ? await open(threadId, isResumed) : undefined;
      if (opened && isResumed) await openLoaded();
      return opened;
    });
  };

  const timer = setInterval(() => {
    for (const each of conversations.values()) each.checkTerminal().catch(ignoreError("check a Codex terminal"));
  }, TERMINAL_CHECK_MS);
  signal.addEventListener("abort", daemon.close);
  if (signal.aborted) daemon.close();
  await openLoaded().catch(ignoreError("list Codex's threads"));
  for (const event of early) onEvent(event);
  await daemon.closed;

  clearInterval(timer);
  signal.removeEventListener("abort", daemon.close);
  await Promise.all(queues.values());
  await Promise.all([...conversations.values()].map((each) => each.end(signal.aborted ? "left" : "lost")));
}
