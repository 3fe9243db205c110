import { PROTOCOL_VERSION_META_KEY } from "@modelcontextprotocol/server";
import { isRecord } from "../../inbox/arguments.ts";
import { SECOND } from "../../inbox/limits.ts";
import type { HttpContext } from "../context.ts";
import { requestKey, watchFollowUp } from "./follow-ups.ts";
import type { HeldResponse } from "./held-call.ts";

/** Checks that the caller of a long MCP call is still connected, before a message is handed to it. */

const PING_TIMEOUT_MS = 2 * SECOND;

/**
 * Finds out whether the caller of a held call is still there. Writing to a connection that has gone silent succeeds, and
 * a proxy hides its state, so only the caller can say.
 */
export interface CallerCheck {
  /** The same for a call and for its repeats. */
  callId: string;
  /** Whether this request repeats a call because `isListening` asked for that. */
  isRepeat: boolean;
  isListening(): Promise<boolean>;
  onHeld(response: HeldResponse): void;
}

async function answersPing(c: HttpContext, response: HeldResponse): Promise<boolean> {
  const id = `ping-${crypto.randomUUID()}`;
  const key = requestKey(c, id);
  if (!key) return false;
  let settle = (_isAnswered: boolean): void => undefined;
  const answered = new Promise<boolean>((resolve) => {
    settle = resolve;
  });
  const unwatch = await watchFollowUp(c.var.server.storage, key, () => settle(true));
  const timer = setTimeout(settle, PING_TIMEOUT_MS, false);
  response.send({ id, method: "ping" });
  return answered.finally(() => {
    clearTimeout(timer);
    unwatch();
  });
}

/**
 * A client of the 2025 revisions is pinged. From 2026 on a server sends no requests, so the call ends with a result that
 * has the client repeat it. A client that made no handshake cannot be asked, and does not count as listening.
 */
export function createCallerCheck(c: HttpContext, params: unknown): CallerCheck {
  const { requestState, _meta } = isRecord(params) ? params : {};
  const isRepeat = typeof requestState === "string";
  const callId = isRepeat ? requestState : crypto.randomUUID();
  let held: HeldResponse | undefined;
  return {
    callId,
    isRepeat,
    onHeld(response) {
      held = response;
    },
    async isListening() {
      if (!held) return true;
      if (!(isRecord(_meta) && PROTOCOL_VERSION_META_KEY in _meta)) return answersPing(c, held);
      held.end({ result: { resultType: "input_required", requestState: callId } });
      return false;
    },
  };
}
