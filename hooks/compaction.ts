import type { EngineInterface } from "claude-code";
import { session } from "./session.ts";

let lastTokens = 0;

/** The conversation has lost what it was told, so its next note holds the whole list. */
export function forget(): void {
  session.deliveryState.told = undefined;
}

/** Managed settings hide the compaction event from mods. A context that has shrunk is the sign that is always there. */
export async function noticeCompaction($: EngineInterface): Promise<void> {
  const tokens = (await $.session.usage()).context.tokens ?? 0;
  if (tokens < lastTokens) forget();
  lastTokens = tokens;
}
