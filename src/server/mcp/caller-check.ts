import { PROTOCOL_VERSION_META_KEY } from "@modelcontextprotocol/server";
import { isRecord } from "../../inbox/arguments.ts";
import { SECOND } from "../../inbox/limits.ts";
import type { HttpContext } from "../context.ts";
import { hashOf } from "../tokens.ts";
import { requestKey, SESSION_HEADER, storeFollowUp, watchFollowUp } from "./follow-ups.ts";
import type { HeldResponse } from "./held-call.ts";

/** Checks that the caller of a long MCP call is still connected, before a message or an outcome is handed to it. */

/** How long a caller has to answer a ping, or to repeat its call. */
const REPLY_TIMEOUT_MS = 2 * SECOND;

/**
 * Finds out whether the caller of a held call is still there. Writing to a connection that has gone silent succeeds, and
 * a proxy hides its state, so only the caller can say.
 */
export interface CallerCheck {
  /** The same for a call and for its repeats. */
  callId: string;
  /** Whether this request repeats a call because `isListening` asked for that. */
  isRepeat: boolean;
  /** For a repeat: the `itemId` that was given to `isListening`. */
  itemId?: string;
  /** False for a client that made no handshake, such as a script. */
  canBeAsked: boolean;
  isListening(itemId?: string): Promise<boolean>;
  /** Tells the call that this request repeats that the repeat has arrived. */
  announceRepeat(): Promise<void>;
  /** Whether `isListening` asked for a repeat, and one was announced in time. */
  wasRepeated(): Promise<boolean>;
  onHeld(response: HeldResponse): void;
}

/** Whether a follow-up with this key arrives in time, at any process. */
async function arrivesInTime(c: HttpContext, key: string): Promise<boolean> {
  let settle = (_hasArrived: boolean): void => undefined;
  const arrival = new Promise<boolean>((resolve) => {
    settle = resolve;
  });
  const unwatch = await watchFollowUp(c.var.server.storage, key, () => settle(true));
  const timer = setTimeout(settle, REPLY_TIMEOUT_MS, false);
  return arrival.finally(() => {
    clearTimeout(timer);
    unwatch();
  });
}

async function answersPing(c: HttpContext, response: HeldResponse): Promise<boolean> {
  const id = `ping-${crypto.randomUUID()}`;
  const key = requestKey(c, id);
  if (!key) return false;
  response.send({ id, method: "ping" });
  return arrivesInTime(c, key);
}

/**
 * A client of the 2025 revisions is pinged. From 2026 on a server sends no requests, so the call ends with a result that
 * has the client repeat it. A client that made no handshake cannot be asked, and does not count as listening.
 */
export function createCallerCheck(c: HttpContext, params: unknown): CallerCheck {
  const { requestState, _meta } = isRecord(params) ? params : {};
  const isRepeat = typeof requestState === "string";
  const [, callId = crypto.randomUUID(), itemId] = (isRepeat && /^(\S+)(?: (.+))?$/s.exec(requestState)) || [];
  const canRepeat = isRecord(_meta) && PROTOCOL_VERSION_META_KEY in _meta;
  const repeatKey = () => hashOf(JSON.stringify([c.var.principal.id, callId]));
  let held: HeldResponse | undefined;
  let hasAskedForRepeat = false;
  return {
    callId,
    isRepeat,
    itemId,
    canBeAsked: canRepeat || c.req.header(SESSION_HEADER) !== undefined,
    announceRepeat: () => storeFollowUp(c.var.server.storage, repeatKey()),
    wasRepeated: async () => hasAskedForRepeat && arrivesInTime(c, repeatKey()),
    onHeld(response) {
      held = response;
    },
    async isListening(about) {
      if (!held) return true;
      if (!canRepeat) return answersPing(c, held);
      hasAskedForRepeat = true;
      held.end({ result: { resultType: "input_required", requestState: about ? `${callId} ${about}` : callId } });
      return false;
    },
  };
}
