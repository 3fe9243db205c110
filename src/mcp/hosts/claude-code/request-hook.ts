/**
 * The PermissionRequest hook, which waits beside Claude Code's own dialog for an answer from the inbox. It waits only
 * while that dialog is on screen, because Claude Code holds back a background subagent's dialog, and a headless run's
 * denial, until its hooks have returned. To end without printing is to leave the decision to Claude Code.
 */
import { claudeDecisionOf } from "../../../inbox/conversations/claude-code-reply.ts";
import {
  type ClaudeRequest,
  promptRequestOf,
  readChangedFile,
} from "../../../inbox/conversations/claude-code-request.ts";
import { sessionRulesOf } from "../../../inbox/conversations/claude-code-rules.ts";
import type { PromptRequest } from "../../../inbox/conversations/prompt.ts";
import { trackConversation } from "../../../inbox/conversations/tracker.ts";
import { debug, debugError } from "../../../inbox/debug.ts";
import { createBackgroundJob } from "../../../local/background-job.ts";
import { localProcesses } from "../../../local/conversations.ts";
import { nodeDisk } from "../../../local/disk.ts";
import { isProcessAlive } from "../../../local/process.ts";
import type { HookConversation } from "../hook-conversation.ts";
import type { HookEvent } from "../hook-event.ts";
import { reply } from "../hook-reply.ts";
import { readOnlyReasonIn } from "../read-only.ts";
import { showPrompt } from "../record-hook.ts";
import { type ClaudeStatus, isAsking, readStatus, watchStatus } from "./status.ts";

/** How long Claude Code may take to report a dialog after it has started this hook. */
const DIALOG_TIMEOUT_MS = 1000;

const FROM_SUBAGENT = "Claude Code would hide a background subagent's dialog while it waited for the inbox.";
const NO_DIALOG = "Claude Code does not report that its dialog is open.";

/** Whether the dialog has come and gone while this process was starting. */
const wasAnswered = (status: ClaudeStatus): boolean => !isAsking(status) && status.since > performance.timeOrigin;

/** The status once it shows a dialog, or as it is when none can be expected. A subagent's request is not held up for it. */
async function waitForDialog({ process: { pid }, fields }: HookEvent): Promise<ClaudeStatus | undefined> {
  const giveUpAt = performance.now() + (fields.agent_id ? 0 : DIALOG_TIMEOUT_MS);
  for (; ; await nodeDisk.sleep(10)) {
    const status = await readStatus(pid);
    if (!status || isAsking(status) || wasAnswered(status) || performance.now() >= giveUpAt) return status;
  }
}

/** Whether the wait that began with `opened` has ended. A new time with the same cause means that it ended and began again. */
const hasEnded = (opened: ClaudeStatus, now: ClaudeStatus | undefined): boolean =>
  now?.conversation !== opened.conversation ||
  now.waitingFor === undefined ||
  (now.waitingFor === opened.waitingFor && now.since !== opened.since);

/** Shows the prompt until it is answered, from the inbox or at the desk. */
async function holdPrompt(event: HookEvent, located: HookConversation, request: PromptRequest, dialog: ClaudeStatus) {
  const { store, identity, caller } = located;
  let [opened, isOver, canStop] = [dialog, false, true];
  function decide(decision: object): void {
    if (isOver || !reply({ hookSpecificOutput: { hookEventName: event.name, decision } })) throw new Error("Not sent");
    isOver = true;
  }
  const tracker = trackConversation(store, {
    identity: () => ({ ...identity, canStop }),
    promptProcess: await localProcesses.identify(process.pid),
    stop: async () => decide({ behavior: "deny", message: "The user stopped this turn.", interrupt: true }),
  });
  const prompt = tracker.openPrompt(request, (decision) => {
    decide(claudeDecisionOf(event.fields as unknown as ClaudeRequest, decision));
    // If the desk was first, Claude Code drops this decision and does not say so.
    return "sent";
  });

  let isStored = false;
  async function check(): Promise<number | undefined> {
    const [status, record] = [await readStatus(event.process.pid), await store.read(tracker.id)];
    const hasExited = isStored && (!record || record.hasExited);
    isStored ||= record !== undefined;
    if (hasExited || hasEnded(opened, status) || !isProcessAlive(event.process.pid)) isOver = true;
    if (isOver) return undefined;
    // Claude Code shows several dialogs one after another, and reports only when the last has closed.
    const own = record?.prompts.find(({ id }) => id === prompt.id);
    const isOneOfSeveral = record?.prompts.some(({ id }) => id !== prompt.id) || status?.since !== opened.since;
    if (own && !own.mayHaveClosed && isOneOfSeveral) {
      await store.dispatch(tracker.id, { type: "doubt-prompt", promptId: prompt.id }, caller.actor);
    }
    opened = status ?? opened;
    return tracker.check();
  }

  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  const job = createBackgroundJob(async () => {
    const next = await check().catch((error) => debugError("check a prompt", error) ?? Date.now() + DIALOG_TIMEOUT_MS);
    return isOver ? void finish() : next;
  });
  // Claude Code ends the hook when the person says No, or presses Esc.
  process.once("SIGTERM", () => {
    isOver = true;
    finish();
  });
  const stops = [watchStatus(event.process.pid, job.trigger), await store.watch(job.trigger, tracker.id), job.stop];
  job.trigger();
  await finished;
  await Promise.all(stops.map((stop) => stop()));
  await prompt.close();

  const record = await store.read(tracker.id);
  canStop = false;
  if (record?.canStop && record.state !== "gone" && record.prompts.length === 0) await tracker.report({});
}

/** The request, without its suggested rule if that would open the inbox folder to the agent, which no later hook is told. */
async function requestOf({ host, cwd, fields }: HookEvent): Promise<ClaudeRequest> {
  const request = fields as unknown as ClaudeRequest;
  const rules = sessionRulesOf(request.permission_suggestions)?.rules ?? [];
  const folders = rules.flatMap((rule) => (rule.type === "addDirectories" ? rule.directories : []));
  const opensInbox = folders.length > 0 && (await readOnlyReasonIn(host, host.projectFolder?.() ?? cwd, folders));
  return opensInbox ? { ...request, permission_suggestions: undefined } : request;
}

export async function onRequest(event: HookEvent, located: HookConversation): Promise<void> {
  const { host, conversation, fields } = event;
  if (!located.isShown || !host.startedHook?.(conversation) || host.isAttended?.() === false) {
    return debug("hook skipped", { conversation, reason: "no prompt to show" });
  }
  const input = await requestOf(event);
  const request = promptRequestOf(input, await readChangedFile(nodeDisk, input));
  // With another prompt open, the dialog on screen says nothing about a subagent's.
  const status = fields.agent_id && located.record?.prompts.length ? undefined : await waitForDialog(event);
  if (status && isAsking(status)) return holdPrompt(event, located, request, status);
  if (status && !fields.agent_id && wasAnswered(status)) return;
  await showPrompt(located, { ...request, unanswerableReason: fields.agent_id ? FROM_SUBAGENT : NO_DIALOG });
}
