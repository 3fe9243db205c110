/**
 * Reads the status file that Claude Code keeps for each of its processes, which is what `claude agents` lists. No hook
 * reports that a dialog was answered at the desk, but this file does. Its format is not documented, so without it
 * prompts are shown and not answered.
 */
import { join } from "node:path";
import { isRecord } from "../../../inbox/arguments.ts";
import { debugError } from "../../../inbox/debug.ts";
import { nodeDisk } from "../../../local/disk.ts";
import { claudeHome } from "../../../local/host-homes.ts";
import { watchFolder } from "../../../local/watch.ts";
import { textOf } from "../host-hooks.ts";

export interface ClaudeStatus {
  conversation: string;
  /** When the status last changed. */
  since: number;
  isIdle: boolean;
  /** Why Claude Code waits for the person, in its own words. Absent while it does not. */
  waitingFor?: string;
}

/** A dialog that the person opened, such as `/model`, holds up no agent. */
const PERSONS_OWN_DIALOG = "dialog open";

/** Claude Code does not replace the file in one step, so a reader can find it empty. */
const READ_TRIES = 5;

const sessionsFolder = (): string => join(claudeHome(), "sessions");

export async function readStatus(pid: number, tries = READ_TRIES): Promise<ClaudeStatus | undefined> {
  try {
    const file: unknown = JSON.parse((await nodeDisk.read(join(sessionsFolder(), `${pid}.json`))) ?? "null");
    if (!isRecord(file) || typeof file.sessionId !== "string" || typeof file.statusUpdatedAt !== "number") return;
    const waitingFor = file.status === "waiting" ? (textOf(file.waitingFor) ?? "input needed") : undefined;
    return { conversation: file.sessionId, since: file.statusUpdatedAt, isIdle: file.status === "idle", waitingFor };
  } catch (error) {
    if (tries <= 1) return debugError("read Claude Code's status", error);
    await nodeDisk.sleep(5);
    return readStatus(pid, tries - 1);
  }
}

/** Whether one of the agent's dialogs is on screen. */
export const isAsking = (status: ClaudeStatus | undefined): boolean =>
  status?.waitingFor !== undefined && status.waitingFor !== PERSONS_OWN_DIALOG;

/** Calls `onChange` whenever the status may have changed. Returns the function that stops it. */
export const watchStatus = (pid: number, onChange: () => void): (() => void) =>
  watchFolder(sessionsFolder(), (name) => {
    if (name === undefined || name === `${pid}.json`) onChange();
  });
