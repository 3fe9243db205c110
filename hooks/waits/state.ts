/** Follows the host's turns, and reports the conversation's state, title and last message to its record. */
import type { EngineInterface, TurnCompleteInput, TurnStartInput } from "claude-code";
import type { Report } from "../../src/inbox/conversations/action.ts";
import { hasUnfinishedItem } from "../../src/inbox/conversations/identity.ts";
import type { ConversationStore } from "../../src/inbox/conversations/store.ts";
import { ignoreError } from "../../src/inbox/debug.ts";
import { SECOND } from "../../src/inbox/limits.ts";
import { serially } from "../../src/inbox/serial.ts";
import { callerAs, isHeadless, session } from "../session.ts";
import { abortIfStartedByStop } from "../submit.ts";
import { type OwnRecord, openRecord } from "./record.ts";
import { readLastMessage, readTitle, readToolCalls } from "./transcript.ts";

const END_STATES = { answer: "finished", aborted: "idle", refusal: "failed", error: "failed" } as const;

const DRAFT_POLL_MS = 5 * SECOND;

/** None of its functions but `end` is waited for by the host, so a turn is no slower for them. */
export function createStateReporter($: EngineInterface, store: ConversationStore, onPoll: () => Promise<void>) {
  let record: OwnRecord | undefined;
  /** The conversation that has ended, until the host loads another or the same one. */
  let endedId: string | undefined;
  let turnId: string | undefined;
  /** What has happened since the last report. */
  let started: TurnStartInput | undefined;
  let completed: TurnCompleteInput | undefined;
  let errorCode: string | undefined;
  /** How the last turn ended. It is reported once the agents in the background have ended too. */
  let ending: Report | undefined;
  let state: Report["state"];
  /** The prompt box's text when the turn ended. A change shows that the person has looked. */
  let draft: string | undefined;
  let draftReadAt = -Infinity;

  async function endingOf(turn: TurnCompleteInput): Promise<Report> {
    // No at the desk ends the turn as an answer with no words. The person is there, so nothing waits to be seen.
    if (turn.reason === "answer" && !turn.answer && (await readToolCalls($)).at(-1)?.isError) return { state: "idle" };
    const ended = { state: END_STATES[turn.reason], lastMessage: turn.answer || undefined };
    if (turn.reason === "refusal") return { ...ended, failure: turn.refusal.explanation ?? "The model refused." };
    if (turn.reason !== "error") return ended;
    const cause = (await readLastMessage($)) ?? "An API error ended the turn.";
    return { ...ended, failure: errorCode === "rate_limit" ? `Hit a rate limit. ${cause}` : cause };
  }

  async function noticeTyping(): Promise<void> {
    if (draft === undefined || performance.now() - draftReadAt < DRAFT_POLL_MS) return;
    draftReadAt = performance.now();
    // A turn may start during the read.
    const { text } = await $.prompt.read();
    if (draft === undefined || text === draft || turnId) return;
    [draft, state] = [undefined, "idle"];
    await record?.report({ state });
  }

  const activity = {
    turnId: () => turnId,
    isBusy: () => state === "working",
    onPoll: () => onPoll().then(noticeTyping),
  };

  async function reportChanges(): Promise<void> {
    const hostId = await $.session.id();
    // A headless run that only answers a command is no conversation.
    if (hostId === endedId || (!record && !started && (await isHeadless($)))) return;
    const [start, completion] = [started, completed];
    [started, completed] = [undefined, undefined];
    const report: Report = { firstPrompt: start?.text };
    const isNew = record?.hostId !== hostId;
    if (!record || isNew) {
      await record?.exit({ keepsRecord: false });
      record = await openRecord($, store, hostId, activity);
      [state, ending, report.lastMessage] = [undefined, undefined, await readLastMessage($)];
    }
    if (completion) ending = await endingOf(completion);
    if (ending?.lastMessage) report.lastMessage = ending.lastMessage;
    const { status, waitingFor } = (await $.session.info()).state ?? {};
    const isBusy = status === "busy" || (status === "waiting" && waitingFor !== "dialog open");
    const before = state;
    if (turnId || (isBusy && ending?.state !== "failed" && state !== "failed")) state = "working";
    else if (ending || state === undefined || state === "working") {
      [state, report.failure, ending] = [ending?.state ?? "idle", ending?.failure, undefined];
    }
    if (state === before && !start && !completion) return;
    // A turn that follows another at once is a new turn, which a request to stop the last one must miss.
    if (start && before === "working" && completion) await record.report({ state: "idle" });
    const isUnseen = state === "finished" || state === "failed";
    draft = isUnseen ? (await $.prompt.read()).text : undefined;
    if (state !== "working" || isNew) {
      if (!isNew) await record.relocate();
      report.title = await readTitle($);
    }
    await record.report({ ...report, state });
  }
  const update = serially(() => reportChanges().catch(ignoreError("report the conversation's state")));

  async function hasItemOpen(hostId: string): Promise<boolean> {
    const { store: items, project } = await callerAs($, "script");
    // The host gives an exit little time, and a server may be away.
    const inbox = session.backend?.watch ? session.inbox : await items.read(project);
    return inbox !== undefined && hasUnfinishedItem(inbox, hostId);
  }

  return {
    update,
    pollWithList: () => record?.pollWithList(),
    /** The record of the conversation that the host has now. */
    async record(): Promise<OwnRecord | undefined> {
      if (record?.hostId !== (await $.session.id())) await update();
      return record;
    },
    turnStarted(turn: TurnStartInput): void {
      abortIfStartedByStop($, turn);
      [turnId, started, errorCode, endedId] = [turn.turnId, started ?? turn, undefined, undefined];
      void update();
    },
    turnFailed(code: string): void {
      errorCode = code;
    },
    turnCompleted(turn: TurnCompleteInput): void {
      [turnId, completed] = [undefined, turn];
      void update();
    },
    async renamed(): Promise<void> {
      await record?.report({ title: await readTitle($) });
    },
    loaded(): void {
      endedId = undefined;
      void update();
    },
    /** After `/clear` the next conversation takes over this one's items. */
    async end(hostId: string, isCleared: boolean): Promise<void> {
      endedId = hostId;
      const keepsRecord = !isCleared && (await hasItemOpen(hostId).catch(ignoreError("look for open items")));
      await update();
      const ended = record;
      [record, turnId, started, completed, draft] = [undefined, undefined, undefined, undefined, undefined];
      await ended?.exit({ keepsRecord: keepsRecord ?? true });
    },
  };
}
