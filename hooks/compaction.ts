import type { EngineInterface } from "claude-code";
import { markContextCut } from "../src/inbox/agents/lost-outcomes.ts";
import { session } from "./session.ts";

let lastTokens = 0;

/** Notices a compaction by the context having shrunk. Managed settings hide the compaction event itself from mods. */
export async function noticeCompaction($: EngineInterface): Promise<void> {
  const tokens = (await $.session.usage()).context.tokens ?? 0;
  if (tokens < lastTokens) markContextCut(session.deliveryState);
  lastTokens = tokens;
}
