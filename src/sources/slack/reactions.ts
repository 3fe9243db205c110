import type { ReactionsGetArguments, ReactionsListArguments } from "@slack/web-api";
import type * as z from "zod";
import { SECOND } from "../../inbox/limits.ts";
import type { Account, Feed } from "../source.ts";
import { isSourceError } from "../source-error.ts";
import { HISTORY_MS, MessageReactions, notificationOf, type ReactedMessage, Reactions } from "./replies.ts";

/**
 * The feed of messages that the person has given the chosen reaction. Slack lists all of their reactions, the latest
 * first, with no time and no filter. So a pass remembers how the list began, and the next reads down to that point.
 */

const PER_PAGE = 200;
/** The key that follows the list's last entry. */
const END = "end";

interface Checkpoint {
  /** The keys of the entries that the list began with. */
  keys: string[];
  at: number;
}

/** The name of the chosen reaction as the person gave it, with any skin tone. */
const ownReactionTo = ({ reactions }: z.output<typeof ReactedMessage>, account: Account): string | undefined =>
  reactions?.find(({ name, users }) => name.split("::")[0] === account.reaction && users.includes(account.id))?.name;

export const reactions: Feed<Checkpoint, { cursor: string; checkpoint: Checkpoint }> = {
  gives: ["notifications"],

  async page({ call, account }, previous, next) {
    const query = { full: true, limit: PER_PAGE, cursor: next?.cursor } satisfies ReactionsListArguments;
    const reply = await call("reactions.list", { query });
    const { items, response_metadata } = reply.read(Reactions);
    const cursor = response_metadata?.next_cursor;
    const since = (previous?.at ?? reply.at) - HISTORY_MS;
    const entries = items.flatMap(({ channel, message }) => {
      if (!channel || !message) return [];
      const reaction = ownReactionTo(message, account);
      const key = `${channel} ${message.ts} ${reaction ?? ""}`;
      return { channel, message, reaction, key, isRecent: Number(message.ts) * SECOND >= since };
    });
    const keys = [...entries.map(({ key }) => key), ...(cursor ? [] : [END])];

    // An unknown entry above a known one is a new reaction, however old its message. Others go by their message's age.
    const known = new Set(previous?.keys);
    const lastKnown = Math.max(-1, ...[...known].map((key) => keys.indexOf(key)));
    const notifications = entries.flatMap(({ channel, message, reaction, key, isRecent }, index) => {
      const isNew = index < lastKnown && !known.has(key);
      return reaction ? { ...notificationOf(message, channel, account, reaction), isOld: !isNew && !isRecent } : [];
    });

    const checkpoint = next?.checkpoint.keys.length ? next.checkpoint : { keys, at: reply.at };
    if (!cursor) return { notifications, checkpoint, absent: { notifications: "Deleted" } };
    const isCaughtUp = lastKnown >= 0 || (entries.length > 0 && !entries.some(({ isRecent }) => isRecent));
    return { notifications, checkpoint, next: isCaughtUp ? undefined : { cursor, checkpoint } };
  },

  async isListed({ call, account }, { ref: { channel = "", ts: timestamp = "" } }) {
    try {
      const query = { channel, timestamp, full: true } satisfies ReactionsGetArguments;
      const { message } = (await call("reactions.get", { query })).read(MessageReactions);
      return ownReactionTo(message, account) !== undefined;
    } catch (error) {
      // A message that Slack will not show may still have the reaction. One that is gone does not.
      if (isSourceError(error, "missing", "refused")) return error.problem.kind === "refused";
      throw error;
    }
  },
};
