import type { EngineInterface } from "claude-code";
import { markContextCut } from "../src/inbox/agents/lost-outcomes.ts";
import { session } from "./session.ts";

let lastTokens = 0;

/** Detects a compaction from a drop in the context's size. Managed settings hide the compaction event from mods. */
export async function detectCompaction($: EngineInterface): Promise<void> {
  const tokens = (await $.session.usage()).context.tokens ?? 0;
  if (tokens < lastTokens) markContextCut(session.deliveryState);
  lastTokens = tokens;
}
