/** Polls the other conversations' records for the band and the pane, and rings for waits that are due. */
import type { EngineInterface, Timer } from "claude-code";
import { pane } from "../desktop-pane/open.ts";
import { ignoreError } from "../src/inbox/debug.ts";
import { timeOf } from "../src/inbox/item.ts";
import { MINUTE, SECOND } from "../src/inbox/limits.ts";
import { serially } from "../src/inbox/serial.ts";
import { announceWaits } from "./announce.ts";
import { listOf } from "./interaction.ts";
import { session } from "./session.ts";

/** The polling intervals: while a prompt is likely to change, while this host is busy anyway, and otherwise. */
const BUSY_MS = 250;
const WORKING_MS = SECOND / 2;
const IDLE_MS = 2 * SECOND;

/** Most prompts are answered this soon. One that stays for hours must not cost every open host a fast poll. */
const FRESH_MS = MINUTE / 2;

/** A read may be this part of an interval early or late, if it can then share the list's timer. */
const SLACK = 0.2;

let timer: Timer | undefined;
let readAt = -Infinity;
let listPollAt = -Infinity;
let readSerially: (() => Promise<void>) | undefined;

function intervalOf($: EngineInterface): number {
  const { others, receipts } = listOf($).waits;
  const isFresh = others.waits.some(({ prompt, since }) => prompt && Date.now() - timeOf(since) < FRESH_MS);
  if (isFresh || receipts.awaitedIds.length > 0 || (pane.isFocused && others.waits.length > 0)) return BUSY_MS;
  return session.isWorking || pane.isFocused ? WORKING_MS : IDLE_MS;
}

function schedule($: EngineInterface): void {
  timer?.cancel();
  timer = undefined;
  const interval = intervalOf($);
  const isShared = listPollAt > performance.now() && listPollAt <= readAt + interval * (1 + SLACK);
  if (!isShared) timer = $.clock.after(Math.max(0, readAt + interval - performance.now()), () => void readAgents($));
}

async function read($: EngineInterface): Promise<void> {
  const { reader } = listOf($).waits;
  readAt = performance.now();
  await reader.read();
  await announceWaits($, reader.all).catch(ignoreError("ring for a wait"));
  schedule($);
}

/** Reads the records now, and goes on polling them. It never fails. */
export function readAgents($: EngineInterface): Promise<void> {
  readSerially ??= serially(() => read($));
  return readSerially();
}

/**
 * Called by each of the list's polls, whose next is in `nextInMs`. A timer costs the host as much as a `stat`, so an
 * idle host reads the records on the list's timer.
 */
export function pollAgentsWithList($: EngineInterface, nextInMs: number, hasListChanged: boolean): void {
  listPollAt = performance.now() + nextInMs;
  if (hasListChanged || performance.now() - readAt >= intervalOf($) * (1 - SLACK)) void readAgents($);
  else schedule($);
}
