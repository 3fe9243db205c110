import type { RequestId } from "@modelcontextprotocol/server";
import { type Arguments, isRecord } from "../inbox/arguments.ts";

/**
 * The SDK's dispatch checks each message several times and prepares to cancel it, which costs more than a whole send.
 * A quick tool checks its own arguments, never waits and never throws, so it needs none of that: each transport answers
 * a well-formed call of one itself. Whatever is in any way unusual is left for the SDK to answer or refuse.
 */
export interface QuickCall {
  id: RequestId;
  name: unknown;
  args: Arguments;
  meta: Record<string, unknown>;
}

export function toolCallIn(message: unknown): QuickCall | undefined {
  if (!isRecord(message) || message.jsonrpc !== "2.0" || message.method !== "tools/call") return undefined;
  const { id, params } = message;
  if (!isRecord(params) || !(typeof id === "string" || Number.isSafeInteger(id))) return undefined;
  const { name, arguments: args = {}, _meta: meta = {} } = params;
  return isRecord(args) && isRecord(meta) ? { id: id as RequestId, name, args, meta } : undefined;
}

export const NEVER_CANCELLED = new AbortController().signal;
