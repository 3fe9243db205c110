/** Keeps this conversation's record, and polls it for the person's answers, messages and requests to stop. */
import type { EngineInterface, Timer } from "claude-code";
import type { Identity } from "../../src/inbox/conversations/conversation.ts";
import type { ConversationStore } from "../../src/inbox/conversations/store.ts";
import { type Tracker, trackConversation } from "../../src/inbox/conversations/tracker.ts";
import { ignoreError } from "../../src/inbox/debug.ts";
import { SECOND } from "../../src/inbox/limits.ts";
import { appendNote } from "../note.ts";
import { HOST, isHeadless, relocate, session } from "../session.ts";
import { stopTurn, submitPrompt } from "../submit.ts";
import { findReadOnlyReason, processAndPane } from "./identity.ts";

/** A mod cannot watch files. Each poll is one `stat`. */
const POLL_MS = { withPrompt: 80, working: SECOND / 2, idle: 2 * SECOND };

const HELD_AFTER_STOP =
  "The agent was stopped with Esc, and takes no message until something is sent in its own terminal.";

/** What the record needs to know of the host's present state. */
export interface Activity {
  /** The main conversation's running turn. */
  turnId(): string | undefined;
  isBusy(): boolean;
  /** Runs with each poll. */
  onPoll(): Promise<void>;
}

export interface OwnRecord extends Pick<Tracker, "report" | "openPrompt" | "exit"> {
  hostId: string;
  /** Finds the branch and the agent's folders again. The next write stores them. */
  relocate(): Promise<void>;
  /** Called by each poll of the project's list. */
  pollWithList(): void;
}

/** Resolves false if the host dropped the message, which it does after Esc. */
async function tell($: EngineInterface, text: string): Promise<boolean> {
  // The mod's hook for typed prompts does not hear this one.
  await appendNote($);
  const { drop } = await submitPrompt($, { text, asUser: true, wait: false });
  session.isStopped ||= drop !== undefined;
  return drop === undefined;
}

/** After the plugin is reloaded, the prompts of its earlier copy have no hook to answer them. */
async function closeLeftPrompts(store: ConversationStore, id: string): Promise<void> {
  for (const { id: promptId } of (await store.read(id))?.prompts ?? []) {
    await store.dispatch(id, { type: "close-prompt", promptId, result: "closed" }, { role: "agent" });
  }
}

export async function openRecord(
  $: EngineInterface,
  store: ConversationStore,
  hostId: string,
  activity: Activity,
): Promise<OwnRecord> {
  async function locate(): Promise<Omit<Identity, "host" | "hostId">> {
    const location = await relocate($);
    const readOnlyReason = await findReadOnlyReason($, location);
    // A headless run ends with its turn, so a message might never be read.
    const canTell = !(await isHeadless($));
    return { project: location.project, ...location.place, readOnlyReason, canTell };
  }
  const fixed = { host: HOST, hostId, ...(await processAndPane($)) };
  let located = await locate();

  const tracker = trackConversation(store, {
    // Agents in the background keep the host busy with no turn to interrupt.
    identity: () => ({ ...fixed, ...located, canStop: activity.turnId() !== undefined || !activity.isBusy() }),
    tell: (text) => tell($, text),
    whyHeld: () => (session.isStopped ? HELD_AFTER_STOP : undefined),
    async stop() {
      const turnId = activity.turnId();
      if (turnId) await stopTurn($, turnId);
    },
  });
  await closeLeftPrompts(store, tracker.id).catch(ignoreError("close the prompts of an earlier copy"));

  let timer: Timer | undefined;
  let hasExited = false;
  let polledAt = 0;
  let dueAt = Infinity;

  /** The agent's folders may have changed by each prompt. They are found after it is shown, and before any answer. */
  let hasNewPrompt = false;
  let relocating: Promise<void> | undefined;

  async function findPlace(): Promise<void> {
    const before = located.readOnlyReason;
    located = (await locate().catch(ignoreError("locate the conversation"))) ?? located;
    if (located.readOnlyReason !== before) await tracker.report({});
  }

  async function poll(): Promise<void> {
    polledAt = performance.now();
    if (hasNewPrompt) [hasNewPrompt, relocating] = [false, findPlace()];
    await relocating;
    void activity.onPoll().catch(ignoreError("look at the host"));
    dueAt = (await tracker.check()) ?? Infinity;
    pollLater();
  }

  function pollLater(): void {
    timer?.cancel();
    timer = undefined;
    const period = tracker.hasOpenPrompt() ? POLL_MS.withPrompt : activity.isBusy() ? POLL_MS.working : POLL_MS.idle;
    // A timer costs the host as much as a `stat`. A list in files is polled often enough to share its timer.
    const sharesTimer = period === POLL_MS.idle && dueAt === Infinity && !session.backend?.watch;
    if (hasExited || sharesTimer) return;
    timer = $.clock.after(Math.ceil(Math.max(1, Math.min(period, dueAt - Date.now()))), () => void poll());
  }

  return {
    hostId,
    relocate: findPlace,
    pollWithList() {
      if (!timer && !hasExited && performance.now() - polledAt > POLL_MS.idle * 0.8) void poll();
    },
    async report(report) {
      await tracker.report(report);
      pollLater();
    },
    openPrompt(request, decide) {
      const prompt = tracker.openPrompt(request, decide);
      hasNewPrompt = true;
      pollLater();
      return prompt;
    },
    exit(options) {
      hasExited = true;
      timer?.cancel();
      return tracker.exit(options);
    },
  };
}
