import type { ReactionsGetArguments, ReactionsListArguments } from "@slack/web-api";
import type * as z from "zod";
import { debugError } from "../../inbox/debug.ts";
import { DAY, SECOND } from "../../inbox/limits.ts";
import type { Account, FeedPage, SourceFeed, SourceSession } from "../source.ts";
import { isIsolatedFailure, isSourceError } from "../source-error.ts";
import { HISTORY_MS, MessageReactions, notificationOf, type ReactedMessage, Reactions } from "./replies.ts";

/**
 * The feed of messages that the person has given the chosen reaction. Slack lists all of their reactions, with no time,
 * no filter and no documented order. Each pass expects the latest first, and reads down to where the last one began.
 * So that no other order loses a reaction, a daily scan also goes through the rest of the list, one page for each pass.
 */

const PER_PAGE = 200;
const SCAN_EVERY_MS = DAY;
/** The key that follows the list's last entry. */
const END = "end";

interface Checkpoint {
  /** The keys of the entries that the list began with. */
  keys: string[];
  at: number;
  /** The `ts` of each message that has been seen with the chosen reaction. */
  seen: string[];
  /** When the list was last read to its end. From then on, a message that is not in `seen` has a new reaction. */
  scannedAt?: number;
  /** Where the scan that is under way goes on. */
  scanCursor?: string;
  /** A scan has found a new reaction, so the latest are not first, and each scan follows the last at once. */
  isUnordered?: boolean;
}

interface Cursor {
  cursor: string;
  checkpoint: Checkpoint;
  isScan?: boolean;
}

/** The name of the chosen reaction as the person gave it, with any skin tone. */
const ownReactionTo = ({ reactions }: z.output<typeof ReactedMessage>, account: Account): string | undefined =>
  reactions?.find(({ name, users }) => name.split("::")[0] === account.reaction && users.includes(account.id))?.name;

/** Reads one page of the list. Reactions from before the first sync come in only if their message is recent. */
async function readPage({ call, account }: SourceSession, previous: Checkpoint | undefined, from: string | undefined) {
  const query = { full: true, limit: PER_PAGE, cursor: from } satisfies ReactionsListArguments;
  const reply = await call("reactions.list", { query });
  const { items, response_metadata } = reply.read(Reactions);
  const cursor = response_metadata?.next_cursor || undefined;
  const since = (previous?.at ?? reply.at) - HISTORY_MS;
  const entries = items.flatMap(({ channel, message }) => {
    if (!channel || !message) return [];
    const reaction = ownReactionTo(message, account);
    const key = `${channel} ${message.ts} ${reaction ?? ""}`;
    return { channel, message, reaction, key, isRecent: Number(message.ts) * SECOND >= since };
  });
  const keys = [...entries.map(({ key }) => key), ...(cursor ? [] : [END])];

  // A reaction is new, however old its message, if it is above a known entry or the last whole read lacked it.
  const [known, seenBefore] = [new Set(previous?.keys), new Set(previous?.seen)];
  const isUnseen = (ts: string) => previous?.scannedAt !== undefined && !seenBefore.has(ts);
  const lastKnown = Math.max(-1, ...[...known].map((key) => keys.indexOf(key)));
  const notifications = entries.flatMap(({ channel, message, reaction, key, isRecent }, index) => {
    const isNew = (index < lastKnown && !known.has(key)) || isUnseen(message.ts);
    return reaction ? { ...notificationOf(message, channel, account, reaction), isOld: !isNew && !isRecent } : [];
  });
  const seen = entries.filter(({ reaction }) => reaction).map(({ message }) => message.ts);
  const isCaughtUp = lastKnown >= 0 || (entries.length > 0 && !entries.some(({ isRecent }) => isRecent));
  return { notifications, cursor, keys, seen, isCaughtUp, hasUnseen: seen.some(isUnseen), at: reply.at };
}

const union = (some: string[], others: string[]): string[] => [...new Set([...some, ...others])];

/** Reads the scan's next page, which ends the pass. */
async function scan(
  session: SourceSession,
  { cursor: from, checkpoint }: Cursor,
): Promise<FeedPage<Checkpoint, Cursor>> {
  try {
    const { notifications, cursor, seen, hasUnseen } = await readPage(session, { ...checkpoint, keys: [] }, from);
    const progress = {
      seen: union(checkpoint.seen, seen),
      scanCursor: cursor,
      scannedAt: cursor ? checkpoint.scannedAt : Date.now(),
      isUnordered: checkpoint.isUnordered || hasUnseen,
    };
    return { notifications, checkpoint: { ...checkpoint, ...progress } };
  } catch (error) {
    if (!(isIsolatedFailure(error) || isSourceError(error, "refused"))) throw error;
    // Slack's cursors expire. The scan starts again, and the top of the list is still read meanwhile.
    debugError("scan Slack's reactions", error);
    return { checkpoint: { ...checkpoint, scanCursor: undefined } };
  }
}

export const reactions: SourceFeed<Checkpoint, Cursor> = {
  gives: ["notifications"],

  async page(session, previous, next) {
    if (next?.isScan) return scan(session, next);
    const { notifications, cursor, keys, seen, isCaughtUp, at } = await readPage(session, previous, next?.cursor);
    const start = next?.checkpoint.keys.length ? next.checkpoint : { seen: [], ...previous, keys, at };
    const checkpoint = { ...start, seen: union(start.seen, seen) };
    if (!cursor) {
      const scanned = { ...checkpoint, scannedAt: Date.now(), scanCursor: undefined };
      return { notifications, checkpoint: scanned, absent: { notifications: "Deleted" } };
    }
    if (!isCaughtUp) return { notifications, next: { cursor, checkpoint } };
    const { scanCursor = cursor, scannedAt = 0, isUnordered } = checkpoint;
    const isScanDue = isUnordered || Date.now() - scannedAt > SCAN_EVERY_MS;
    return {
      notifications,
      checkpoint,
      next: isScanDue ? { cursor: scanCursor, checkpoint, isScan: true } : undefined,
    };
  },

  async isListed({ call, account }, { ref: { channel = "", ts: timestamp = "" } }) {
    try {
      const query = { channel, timestamp, full: true } satisfies ReactionsGetArguments;
      const { message } = (await call("reactions.get", { query })).read(MessageReactions);
      return ownReactionTo(message, account) !== undefined;
    } catch (error) {
      // A message that Slack will not show may still have the reaction. One that is gone does not.
      if (!(isIsolatedFailure(error) || isSourceError(error, "missing", "refused"))) throw error;
      debugError("check a Slack reaction", error);
      return error.problem.kind !== "missing";
    }
  },
};
