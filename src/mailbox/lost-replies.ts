import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Arguments } from "../inbox/arguments.ts";
import { debugError } from "../inbox/debug.ts";
import { InboxError } from "../inbox/error.ts";
import { HOUR } from "../inbox/limits.ts";
import { hasCode } from "../local/disk.ts";
import { isProcessAlive } from "../local/process.ts";
import type { MailboxOutput } from "./calls.ts";
import type { FetchedMessage } from "./receive.ts";
import { MAILBOX_TOOLS, type MailboxToolName } from "./tools.ts";

/** Calls a server's mailbox so that a reply that is lost on the way neither loses a message nor sends one twice. */

export type RemoteCall = (name: MailboxToolName, args: Arguments) => Promise<object>;

/** For this long, a send in the very same words as one that was not confirmed counts as its repeat. */
const REPEATABLE_MS = HOUR;

/** A send that the server has not confirmed. `pid` is the process that still waits for the reply, if one does. */
interface UnconfirmedSend {
  key: string;
  pid?: number;
}

/** Runs a step on the files of unconfirmed sends. A folder that cannot be used, as in a sandbox, must not stop a send. */
function ifPossible<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch (error) {
    return hasCode(error, "ENOENT") ? undefined : debugError("keep track of an unconfirmed send", error);
  }
}

function deleteOldSends(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(file).mtimeMs > REPEATABLE_MS) rmSync(file, { force: true });
  }
}

/**
 * Gives a send a `dedup_key`, and keeps that in a file until the server confirms the send. The repeat of a send that
 * failed or was killed finds the key there, even in another process.
 */
async function sendOnce(call: RemoteCall, folder: string, name: MailboxToolName, args: Arguments): Promise<object> {
  const content = JSON.stringify([name, Object.entries(args).sort()]);
  const file = join(folder, createHash("sha256").update(content).digest("hex"));
  const save = (send: UnconfirmedSend) =>
    ifPossible(() => {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(file, JSON.stringify(send), { mode: 0o600 });
    });
  ifPossible(() => deleteOldSends(folder));
  const earlier = ifPossible((): UnconfirmedSend => JSON.parse(readFileSync(file, "utf8")));
  const key = earlier?.key && !isProcessAlive(earlier.pid ?? 0) ? earlier.key : randomUUID();
  save({ key, pid: process.pid });
  try {
    const { reason, dedup_key, ...result } = (await call(name, { ...args, dedup_key: key })) as Arguments;
    ifPossible(() => rmSync(file, { force: true }));
    // The caller gave no key, so to it the repeat is simply the send that worked.
    return reason === "duplicate" ? { ...result, sent: true } : result;
  } catch (error) {
    save({ key });
    throw error;
  }
}

/**
 * Acks the messages that the server keeps until it knows that they arrived. Returns those that are this caller's to act
 * on: not one that another reader has acked first, and none if one was cancelled meanwhile.
 */
async function confirm(call: RemoteCall, messages: FetchedMessage[]): Promise<FetchedMessage[]> {
  const message_ids = messages.flatMap(({ id, unconfirmed }) => (unconfirmed ? id : []));
  if (message_ids.length === 0) return messages;
  try {
    const { already_acked } = (await call("msg_ack", {
      agent: messages[0]?.recipient,
      message_ids,
    })) as MailboxOutput<"msg_ack">;
    return messages.filter(({ id }) => !already_acked?.includes(id)).map(asAcked);
  } catch (error) {
    if (error instanceof InboxError && error.code === "conflict") return [];
    // The ack may have been stored, so the messages are handed over. If it was not, they come again.
    debugError("ack fetched messages", error);
    return messages;
  }
}

function asAcked({ unconfirmed, ...message }: FetchedMessage): FetchedMessage {
  return unconfirmed ? { ...message, status: "acked", require_ack: undefined } : message;
}

async function readAndConfirm(call: RemoteCall, args: Arguments): Promise<object> {
  const startedAt = Date.now();
  for (let next = args; ; ) {
    const result = (await call("msg_read_inbox", next)) as MailboxOutput<"msg_read_inbox">;
    const messages = await confirm(call, result.messages);
    if (messages.length > 0 || result.count === 0) return { ...result, count: messages.length, messages };
    const secondsLeft = Number(args.wait_seconds) - (Date.now() - startedAt) / 1000;
    next = { ...args, wait_seconds: secondsLeft > 0 ? Math.ceil(secondsLeft) : 0 };
  }
}

/** Calls any tool. `folder` holds a file for each send that the server has not confirmed. */
export async function callReliably(
  call: RemoteCall,
  folder: string,
  name: MailboxToolName,
  args: Arguments,
): Promise<object> {
  if (name === "msg_read_inbox") return readAndConfirm(call, args);
  const needsKey = "dedup_key" in MAILBOX_TOOLS[name].shape.shape && !args.dedup_key;
  const result = await (needsKey ? sendOnce(call, folder, name, args) : call(name, args));
  const { reply } = result as { reply?: FetchedMessage };
  return reply ? { ...result, reply: (await confirm(call, [reply]))[0] ?? asAcked(reply) } : result;
}
