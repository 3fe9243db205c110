import { InboxError } from "../inbox/error.ts";
import { DAY, MINUTE, SECOND } from "../inbox/limits.ts";

export const MAILBOX_LIMITS = {
  name: 256,
  subject: 1024,
  body: 65_536,
  attachments: 20,
  page: 100,
  /** Messages that are pending or await an ack, for one recipient. Likewise its open tasks. */
  outstanding: 5000,
  recipients: 200,
  /** For one team. Beyond that the oldest are deleted. */
  deadLetters: 10_000,
  /** Messages in one task. Ending a task always works. */
  taskMessages: 200,
  waitSeconds: 300,
  leaseSeconds: 86_400,
  ttlSeconds: (365 * DAY) / SECOND,
  /** A list stops before this size, because clients drop a larger result, and what it held would be lost. */
  resultBytes: 2 ** 20,
} as const;

export const DEFAULT_TTL_SECONDS = DAY / SECOND;

/** How long acked and cancelled messages, finished tasks and the names of absent agents stay. */
export const KEPT_MS = 30 * DAY;

/** Refuses until a minute after `oldest`, the time of the first of the sender's latest `allowance`. */
export function requireRate(sender: string, allowance: string, oldest = 0): void {
  const seconds = Math.ceil((oldest + MINUTE - Date.now()) / SECOND);
  if (seconds > 0)
    throw new InboxError("limit", `${sender} may send ${allowance} a minute. Send again in ${seconds} s.`);
}

/** The leading entries that fit in one result, and always the first. */
export function withinResultSize<Entry>(entries: Entry[]): Entry[] {
  let bytes = 0;
  const firstOver = entries.findIndex((entry) => {
    bytes += Buffer.byteLength(JSON.stringify(entry));
    return bytes > MAILBOX_LIMITS.resultBytes;
  });
  return firstOver < 0 ? entries : entries.slice(0, Math.max(1, firstOver));
}
