/** The person's address. */
export const USER = "user";

/** Tells an agent how its question ended when it was not the person who ended it. */
export const INBOX = "inbox";

export const isReserved = (name: string): boolean => name === USER || name === INBOX;

type Kind = "msg" | "thr" | "task" | "part";

/** Sorts before every id that is made from `time` on, and after every earlier one. */
export const idFrom = (kind: Kind, time: number): string =>
  `${kind}-${Math.max(0, time).toString(16).padStart(12, "0")}`;

/** The time, then 60 random bits. New ids are neighbours in an index, and an index of ids is one of times. */
export const newId = (kind: Kind, time: number): string =>
  idFrom(kind, time) + crypto.randomUUID().slice(-16).replace("-", "");
