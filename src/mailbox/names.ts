/** The reserved names, and the ids of messages, threads and tasks. */

/** The person's address. */
export const USER = "user";

/** The sender of notices about a question that someone other than the person closed, or that was reopened. */
export const INBOX = "inbox";

export const isReserved = (name: string): boolean => name === USER || name === INBOX;

type Kind = "msg" | "thr" | "task" | "part";

/** Returns a string that sorts before every id that is made from `time` on, and after every earlier one. */
export const idFrom = (kind: Kind, time: number): string =>
  `${kind}-${Math.max(0, time).toString(16).padStart(12, "0")}`;

/** Makes an id from the time and 60 random bits. Ids therefore sort by time, and new ones are adjacent in an index. */
export const newId = (kind: Kind, time: number): string =>
  idFrom(kind, time) + crypto.randomUUID().slice(-16).replace("-", "");
