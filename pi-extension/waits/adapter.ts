/** Keeps the record of pi's conversation, from its start to its exit, and carries out what the person puts there. */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Report } from "../../src/inbox/conversations/action.ts";
import { folderOf, type Identity } from "../../src/inbox/conversations/conversation.ts";
import { hasUnfinishedItem, readOnlyReasonFor, tmuxPaneOf } from "../../src/inbox/conversations/identity.ts";
import { NO_CONVERSATIONS } from "../../src/inbox/conversations/store.ts";
import { type OpenPrompt, type Tracker, trackConversation } from "../../src/inbox/conversations/tracker.ts";
import { ignoreError } from "../../src/inbox/debug.ts";
import { createBackgroundJob } from "../../src/local/background-job.ts";
import { localProcesses } from "../../src/local/conversations.ts";
import { nodeDisk } from "../../src/local/disk.ts";
import { localFolder, locateFolder } from "../../src/local/store.ts";
import type { DeliveryQueue } from "../delivery-queue.ts";
import { HOST, type Session } from "../session.ts";
import { createMessenger, type Messenger } from "./messages.ts";
import { followTurns, reportFromHistory } from "./turns.ts";

const UNANSWERABLE = "pi lets no extension answer another one's dialog.";

async function identityOf(ctx: ExtensionContext): Promise<Identity> {
  const { cwd, hasUI } = ctx;
  const hostId = ctx.sessionManager.getSessionId();
  const { project, place } = await locateFolder(cwd);
  const realPath = async (path: string) => (await nodeDisk.realPath(path)) ?? path;
  return {
    host: HOST,
    hostId,
    project,
    checkout: place.checkout,
    branch: place.branch,
    process: await localProcesses.identify(process.pid),
    tmux: tmuxPaneOf(process.env.TMUX, process.env.TMUX_PANE),
    // In print mode pi exits after its one prompt.
    canTell: hasUI,
    canStop: hasUI,
    readOnlyReason: readOnlyReasonFor(await realPath(localFolder()), [await realPath(place.checkout ?? cwd)]),
  };
}

interface Tracking {
  tracker: Tracker;
  /** Reads the checkout again, because branches change. */
  relocate(): Promise<void>;
  check(): void;
  end(reason: string): Promise<void>;
}

async function startTracking(session: Session, ctx: ExtensionContext, messenger: Messenger): Promise<Tracking> {
  const { conversations, store } = session;
  const { hasUI } = ctx;
  const history = reportFromHistory(ctx);
  let identity = await identityOf(ctx);
  const tracker = trackConversation(conversations, {
    identity: () => identity,
    tell: (text) => messenger.tell(ctx, text),
    whyHeld: messenger.whyHeld,
    stop: async () => ctx.abort(),
  });
  await tracker.report({ ...history, title: session.pi.getSessionName() });

  const job = createBackgroundJob(async () => {
    messenger.notice(await conversations.read(tracker.id).catch(ignoreError("read this conversation's record")));
    return tracker.check();
  });
  const unwatch = hasUI ? await conversations.watch(job.trigger, tracker.id) : undefined;
  const check = (): void => (hasUI ? job.trigger() : undefined);
  check();

  async function hasItemOpen(): Promise<boolean> {
    const inbox = await store
      .read((await locateFolder(folderOf(identity))).project)
      .catch(ignoreError("read the list at exit"));
    return !inbox || hasUnfinishedItem(inbox, identity.hostId);
  }

  return {
    tracker,
    check,
    async relocate() {
      identity = await identityOf(ctx);
    },
    async end(reason) {
      void job.stop();
      await unwatch?.();
      // After `/reload` the same conversation goes on. After `/new` or a fork, its successor takes over its items.
      if (reason === "reload") return tracker.report({});
      await tracker.exit({ keepsRecord: reason !== "new" && reason !== "fork" && (await hasItemOpen()) });
    },
  };
}

export function followWaits(session: Session, deliveries: DeliveryQueue): void {
  const { pi } = session;
  if (session.conversations === NO_CONVERSATIONS) return;
  // Extensions run subagents as `pi -p`, which inherits this variable. Their work shows as their parent's.
  const hasParent = Boolean(process.env.PI_SESSION_ID);
  const messenger = createMessenger(pi, deliveries);
  let tracking: Promise<Tracking | undefined> | undefined;
  let dialog: OpenPrompt | undefined;
  let hasEnded = false;

  /** Runs `work` after all that came before it, and never holds pi up. Another extension's dialog can precede our `session_start`. */
  function enqueue(ctx: ExtensionContext, work: (started: Tracking) => unknown): void {
    if (hasEnded || (hasParent && !ctx.hasUI)) return;
    tracking ??= startTracking(session, ctx, messenger).catch(ignoreError("start the conversation's record"));
    tracking = tracking.then(async (started) => {
      await Promise.resolve(started)
        .then((each) => each && work(each))
        .catch(ignoreError("update the conversation's record"));
      started?.check();
      return started;
    });
  }

  function report(ctx: ExtensionContext, change: Report): void {
    const title = pi.getSessionName();
    enqueue(ctx, async ({ tracker, relocate }) => {
      if (change.state) await relocate().catch(ignoreError("read the checkout"));
      await tracker.report({ ...change, title });
    });
  }

  followTurns(pi, { report, onRunEnd: messenger.onRunEnd });
  pi.on("session_start", (_, ctx) => enqueue(ctx, () => {}));
  pi.on("session_info_changed", (_, ctx) => report(ctx, {}));

  // pi 0.74 has neither of these events.
  pi.on("ui_prompt_start", ({ kind, title }, ctx) => {
    // A custom screen that opens between turns is one that the person has asked for.
    if (session.isPicking || session.isConfirming || (kind === "custom" && ctx.isIdle())) return;
    enqueue(ctx, ({ tracker }) => {
      dialog = tracker.openPrompt({
        kind: kind === "confirm" ? "permission" : "question",
        tool: kind,
        text: title ?? "An extension has opened a dialog",
        format: "text",
        unanswerableReason: UNANSWERABLE,
      });
    });
  });
  pi.on("ui_prompt_end", (_, ctx) => enqueue(ctx, () => dialog?.close()));

  pi.on("session_shutdown", async ({ reason }) => {
    hasEnded = true;
    await messenger.end();
    const started = await tracking;
    await dialog?.close();
    await started?.end(reason).catch(ignoreError("end the conversation's record"));
  });
}
