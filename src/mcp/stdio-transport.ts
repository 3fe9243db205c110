/**
 * MCP's transport over standard input and output: one JSON-RPC message a line. It replaces the SDK's own, which ends
 * without a word at a line that is too long, and which has no public way to answer a call before it is validated.
 */
import {
  INVALID_REQUEST,
  type JSONRPCMessage,
  parseJSONRPCMessage,
  type RequestId,
  STDIO_DEFAULT_MAX_BUFFER_SIZE,
  type Transport,
} from "@modelcontextprotocol/server";
import { isRecord } from "../inbox/arguments.ts";
import { debugError, ignoreError } from "../inbox/debug.ts";
import { splitLines } from "./lines.ts";
import { isRequestId } from "./quick-call.ts";

const TOO_LONG = `That message is over ${STDIO_DEFAULT_MAX_BUFFER_SIZE / 2 ** 20} MiB, so nothing was done. Put long text in a file, and send its path.`;
const MALFORMED = 'That is not a JSON-RPC 2.0 request. It has "jsonrpc", "id", "method", and an object as "params".';

// A request's id is before its parameters or after them, so it can be read from one end of a line that is too long.
const ID = String.raw`"id"\s*:\s*(-?[1-9]\d*|0|"[^"\\\p{Cc}]*")`;
const SHORT_MEMBER = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"]*"`;
const ID_AT_START = new RegExp(String.raw`^\s*\{\s*(?:${SHORT_MEMBER}\s*,\s*)*${ID}\s*,`, "u");
const ID_AT_END = new RegExp(String.raw`,\s*${ID}(?:\s*,\s*${SHORT_MEMBER})*\s*\}\s*$`, "u");

function idIn(text: string, pattern: RegExp): RequestId | undefined {
  const id = pattern.exec(text)?.[1];
  return id === undefined ? undefined : JSON.parse(id);
}

/** `answerQuickly` sees each parsed message first. If it returns a reply, the SDK is not given that message. */
export function stdioTransport(answerQuickly: (message: unknown) => Promise<JSONRPCMessage> | undefined): Transport {
  const { stdin, stdout, stderr } = process;
  let isClosed = false;

  /** Unlike `send`, this still writes once the input has ended: what a call did is reported while anyone can read it. */
  const reply = (message: JSONRPCMessage): void => void stdout.write(`${JSON.stringify(message)}\n`);
  const refuse = (id: RequestId | undefined, message: string) =>
    reply({ jsonrpc: "2.0", id, error: { code: INVALID_REQUEST, message } });

  function onLine(line: string): void {
    let parsed: unknown;
    let message: JSONRPCMessage;
    try {
      parsed = JSON.parse(line);
      const answer = answerQuickly(parsed);
      if (answer) {
        answer.then(reply, ignoreError("answer an MCP call"));
        return;
      }
      message = parseJSONRPCMessage(parsed);
    } catch (error) {
      debugError("read an MCP message", error);
      // The client would otherwise wait for ever.
      if (isRecord(parsed) && "method" in parsed && isRequestId(parsed.id)) refuse(parsed.id, MALFORMED);
      return;
    }
    transport.onmessage?.(message);
  }

  function onLongLine(head: string): (tail: string) => void {
    stderr.write(`agent-inbox: ${TOO_LONG}\n`);
    const id = idIn(head, ID_AT_START);
    if (id !== undefined) refuse(id, TOO_LONG);
    return (tail) => {
      if (id === undefined) refuse(idIn(tail, ID_AT_END), TOO_LONG);
    };
  }

  const onData = splitLines(STDIO_DEFAULT_MAX_BUFFER_SIZE, { onLine, onLongLine });

  const transport: Transport = {
    async start() {
      const close = () => void transport.close();
      stdin.on("data", onData).on("end", close).on("close", close).on("error", ignoreError("read MCP's input"));
      stdout.on("error", close);
    },

    send: (message) =>
      new Promise((resolve, reject) => {
        if (isClosed) throw new Error("The client has gone.");
        stdout.write(`${JSON.stringify(message)}\n`, (error) => (error ? reject(error) : resolve()));
      }),

    async close() {
      if (isClosed) return;
      isClosed = true;
      stdin.off("data", onData).pause();
      transport.onclose?.();
    },
  };
  return transport;
}
