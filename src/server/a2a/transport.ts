import { once } from "node:events";
import { A2A_VERSION_HEADER, StreamResponse } from "@a2a-js/sdk";
import {
  A2A_LEGACY_PROTOCOL_VERSION,
  isLegacyJsonRpcMethod,
  isV1JsonRpcMethod,
  legacyJsonRpcToV1Method,
} from "@a2a-js/sdk/compat/v0_3";
import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import { A2A_ERROR_CODE, ContentTypeNotSupportedError, RequestMalformedError } from "@a2a-js/sdk/errors";
import { JsonRpcTransportHandler, ServerCallContext, validateVersion } from "@a2a-js/sdk/server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { ignoreError } from "../../inbox/debug.ts";
import { InboxError, messageOf } from "../../inbox/error.ts";
import { whileAllowed } from "../authenticate.ts";
import type { HttpContext } from "../context.ts";
import { createEventStream } from "../event-stream.ts";
import { SCOPES } from "../principal.ts";
import { BINDING } from "./cards.ts";
import { hasEnded, readTask, streamOf } from "./follow.ts";
import { callerMailboxOf, createHandler } from "./handler.ts";

/** Serves A2A over HTTP: JSON-RPC in versions 1.0 and 0.3, and event streams. */

const JSON_TYPE = /^application\/(?:a2a\+)?json\s*(?:;|$)/i;

/** The methods that need only the `read` scope. */
const READING = /^(?:Get|List|Subscribe)/;

/** Returns the version that the request names, without its patch number, which A2A tells servers to ignore. */
export const askedVersion = (c: HttpContext): string | undefined =>
  (c.req.header(A2A_VERSION_HEADER) || c.req.query(A2A_VERSION_HEADER))?.replace(/^(\d+\.\d+)\.\d+$/, "$1") ||
  undefined;

/**
 * Marks an `input-required` update as `final`. A send's stream ends there, and a 0.3 client reads until `final`, which
 * the SDK sets only when the task ends.
 */
async function* markInputRequiredFinal(events: AsyncGenerator<unknown>) {
  for await (const event of events) {
    const { result } = event as { result: { kind: string; status?: { state: string }; final?: boolean } };
    if (result.kind === "status-update" && result.status?.state === "input-required") result.final = true;
    yield event;
  }
}

/**
 * Writes events to the response. A failure before the first event is thrown, so that it becomes an ordinary response.
 */
async function relay(c: HttpContext, events: AsyncGenerator<unknown>, faultOf: (error: unknown) => unknown) {
  const { outgoing } = c.env;
  let next = await events.next();
  const stream = createEventStream(outgoing);
  if (next.done) stream.open();
  const closed = once(outgoing, "close").catch(ignoreError("write an A2A stream"));
  try {
    for (; !next.done && !outgoing.destroyed; next = await events.next()) {
      if (!stream.send(JSON.stringify(next.value))) await Promise.race([once(outgoing, "drain"), closed]);
    }
  } catch (error) {
    stream.send(JSON.stringify(faultOf(error)), "error");
  }
  outgoing.end();
  return RESPONSE_ALREADY_SENT;
}

/** Serves one JSON-RPC request. Without a version header, the method's name determines the version. */
export async function serveRpc(c: HttpContext): Promise<Response> {
  // A body that is not JSON is refused below.
  const body = await c.req.json().catch(() => undefined);
  const { id = null, method } = body ?? {};
  if (!JSON_TYPE.test(c.req.header("content-type") ?? "application/json")) {
    const refusal = new ContentTypeNotSupportedError("The Content-Type must be application/json. Set that header.");
    return c.json({ jsonrpc: "2.0", id, error: JsonRpcTransportHandler.mapToJSONRPCError(refusal) });
  }
  if (body === undefined) {
    const error = { code: A2A_ERROR_CODE.PARSE_ERROR, message: "The body is not JSON. Send one JSON-RPC request." };
    return c.json({ jsonrpc: "2.0", id, error });
  }
  const current = isLegacyJsonRpcMethod(method) ? legacyJsonRpcToV1Method(method) : method;
  if (isV1JsonRpcMethod(current) && !READING.test(current) && !c.var.principal.scopes.includes("write")) {
    throw new InboxError("forbidden", `${method} needs a token with the write scope (${SCOPES.write}).`);
  }

  const requestedVersion = askedVersion(c) ?? (isV1JsonRpcMethod(method) ? "1.0" : A2A_LEGACY_PROTOCOL_VERSION);
  const isLegacy = requestedVersion === A2A_LEGACY_PROTOCOL_VERSION;
  const errorOf = isLegacy
    ? LegacyJsonRpcTransportHandler.mapToLegacyJSONRPCError
    : JsonRpcTransportHandler.mapToJSONRPCError;
  const faultOf = (error: unknown) => ({ jsonrpc: "2.0", id, error: errorOf(error) });
  let isOurFault = false;
  const handler = createHandler(c, await callerMailboxOf(c), c.req.param("name"), () => {
    isOurFault = true;
  });
  const transport = new (isLegacy ? LegacyJsonRpcTransportHandler : JsonRpcTransportHandler)(handler);
  try {
    validateVersion(requestedVersion, await handler.getAgentCard(), BINDING);
    const reply = await transport.handle(body, new ServerCallContext({ requestedVersion }));
    if (Symbol.asyncIterator in reply) {
      return await relay(c, method === "message/stream" ? markInputRequiredFinal(reply) : reply, faultOf);
    }
    // The SDK throws on params of the wrong shape, and reports that as an internal error.
    const { error } = reply as { error?: { code: number } };
    if (error?.code !== A2A_ERROR_CODE.INTERNAL_ERROR || isOurFault) return c.json(reply);
    throw new RequestMalformedError(`Those are not the params of ${method} in A2A ${requestedVersion}. Correct them.`);
  } catch (error) {
    return c.json(faultOf(error));
  }
}

/** Streams one task as plain server-sent events, until it ends. */
export async function serveStream(c: HttpContext): Promise<Response> {
  const mailbox = await callerMailboxOf(c);
  const task = await readTask(mailbox, c.req.param("id") ?? "");
  if (c.req.method === "HEAD") return c.body(null);
  async function* events() {
    const held = { ...mailbox, signal: await whileAllowed(c) };
    for await (const event of streamOf(held, task, hasEnded)) yield StreamResponse.toJSON(event);
  }
  return relay(c, events(), (error) => {
    c.var.server.report(error);
    return { error: "unavailable", message: error instanceof InboxError ? messageOf(error) : "Connect again." };
  });
}
