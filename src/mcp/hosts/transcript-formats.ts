/**
 * Parses each host's transcript, a file of JSON lines. No hook reports a rewind or Gemini CLI's compression, so the
 * transcript is the only sign that a model has lost messages. The hosts do not document these formats. If one changes,
 * the worst result is that a loss goes unnoticed or an outcome is repeated.
 */
import { readFileSync } from "node:fs";
import { isRecord } from "../../inbox/arguments.ts";

export interface TranscriptFormat {
  /** Whether newly written lines take earlier messages away. `lastId` is what the scan before this one returned. */
  scan?(text: string, lastId?: string): { wasCut: boolean; lastId?: string };
  /** The lines that the model can still read. `earlierPath` is where the transcript was when it was last scanned. */
  context(text: string, earlierPath?: string): string;
  /** Whether the model's last act was to present a plan. If the context is then cleared, a turn starts with no prompt. */
  endsWithPlan?(text: string): boolean;
}

type Line = Record<string, unknown> & { line: string };

/** The lines that hold `word`, parsed. The first and the last may be cut short, so bad ones are passed over. */
export function linesWith(word: string, text: string): Line[] {
  return text.split("\n").flatMap((line) => {
    try {
      return line.includes(word) ? [{ ...JSON.parse(line), line }] : [];
    } catch {
      return [];
    }
  });
}

const joined = (lines: Line[]): string => lines.map(({ line }) => line).join("\n");

const claudeMessages = (text: string): Line[] =>
  linesWith('"parentUuid"', text).filter(({ uuid, isSidechain }) => typeof uuid === "string" && !isSidechain);

/** Each message names its parent. After a rewind, the next prompt's parent is not the message before it. */
export const CLAUDE_CODE_TRANSCRIPT: TranscriptFormat = {
  scan(text, lastId) {
    let wasCut = false;
    let previous = lastId;
    for (const { type, uuid, parentUuid, toolUseResult } of claudeMessages(text)) {
      // The results of parallel tool calls branch off too.
      const isPrompt = type === "user" && toolUseResult === undefined;
      wasCut ||= isPrompt && previous !== undefined && parentUuid !== previous;
      previous = String(uuid);
    }
    return { wasCut, lastId: previous };
  },

  context(text) {
    const messages = claudeMessages(text);
    const kept = new Set([messages.at(-1)?.uuid]);
    for (const { uuid, parentUuid } of messages.toReversed()) if (kept.has(uuid)) kept.add(parentUuid);
    return joined(messages.filter((each) => kept.has(each.uuid) || (each.toolUseResult && kept.has(each.parentUuid))));
  },

  endsWithPlan(text) {
    const { message } = claudeMessages(text).findLast(({ type }) => type === "assistant") ?? { message: undefined };
    const blocks: unknown[] = isRecord(message) && Array.isArray(message.content) ? message.content : [];
    return blocks.some((block) => isRecord(block) && block.name === "ExitPlanMode");
  },
};

/** A rewind starts a new file, whose first line says how many bytes of the old one still count. */
export const CODEX_TRANSCRIPT: TranscriptFormat = {
  context(text, earlierPath) {
    const payload = linesWith('"history_base"', text)[0]?.payload;
    const base = isRecord(payload) && isRecord(payload.history_base) ? payload.history_base : undefined;
    if (!base || !earlierPath?.endsWith(`${base.thread_id}.jsonl`)) return text;
    return `${readFileSync(earlierPath).subarray(0, Number(base.end_byte_offset))}${text}`;
  },
};

/** Messages have ids, and later lines remove them: `$rewindTo` from one onwards, and `$patch.removeIds` by name. */
export const GEMINI_TRANSCRIPT: TranscriptFormat = {
  scan: (text) => ({ wasCut: text.includes('{"$rewindTo":') || text.includes('"removeIds":[') }),

  context(text) {
    let messages: Line[] = [];
    for (const line of linesWith("{", text)) {
      const removed = isRecord(line.$patch) && Array.isArray(line.$patch.removeIds) ? line.$patch.removeIds : undefined;
      if (removed) messages = messages.filter(({ id }) => !removed.includes(id));
      else if (line.$rewindTo) {
        const rewoundTo = messages.findIndex(({ id }) => id === line.$rewindTo);
        messages.length = Math.max(0, rewoundTo);
      } else if (line.id) messages.push(line);
    }
    return joined(messages);
  },
};
