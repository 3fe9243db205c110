import type { ServerResponse } from "node:http";
import { SECOND } from "../inbox/limits.ts";

/** The server's one writer of server-sent events, for `/api/events`, MCP and A2A. */

/** How often a comment is sent. Hosts, proxies and our own clients give up on a response that stays silent. */
const HEARTBEAT_MS = 10 * SECOND;

const HEADERS = { "content-type": "text/event-stream", "x-accel-buffering": "no" };

export interface EventStream {
  /** Sends the headers, which otherwise go with the first event or heartbeat. */
  open(): void;
  /** Sends one event, whose `data` must be a single line. Returns false if the reader has fallen behind. */
  send(data: string, name?: string): boolean;
  /** Sends text that is already formatted as events. */
  write(text: string): boolean;
}

/**
 * Writes server-sent events to a response, with a comment as a heartbeat until the response closes. End it with
 * `outgoing.end()`. Whatever is sent after that is dropped.
 */
export function createEventStream(outgoing: ServerResponse, onHeartbeat?: () => void): EventStream {
  const isOver = () => outgoing.writableEnded || outgoing.destroyed;

  function write(text: string): boolean {
    if (isOver()) return true;
    if (!outgoing.headersSent) outgoing.writeHead(200, HEADERS);
    return outgoing.write(text);
  }

  const sendComment = (): void => void write(":\n\n");
  const heartbeat = setInterval(() => {
    if (isOver()) return clearInterval(heartbeat);
    if (!outgoing.writableNeedDrain) sendComment();
    onHeartbeat?.();
  }, HEARTBEAT_MS).unref();
  outgoing.once("close", () => clearInterval(heartbeat));

  return {
    open: sendComment,
    send: (data, name) => write(`${name ? `event: ${name}\n` : ""}data: ${data}\n\n`),
    write,
  };
}
