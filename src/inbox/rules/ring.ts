import { PERSON } from "../actor.ts";
import { type Inbox, type Item, isOpen, isoOf } from "../item.ts";
import { type Caller, dispatch } from "../store.ts";
import type { Ring } from "./action.ts";

export const ring = (inbox: Inbox, { ids }: Ring, now: number): Item[] =>
  inbox.items
    .filter((item) => ids.includes(item.id) && isOpen(item) && item.rungAt === undefined)
    .map((item) => ({ ...item, rungAt: isoOf(now) }));

/** Which of the items that have just arrived this host should ring for. A blocking item rings once, in one place. */
export async function takeRings(caller: Caller, arrivals: Item[]): Promise<Item[]> {
  const ids = arrivals.filter((item) => item.blocking && !item.rungAt && item.source !== PERSON).map((item) => item.id);
  return ids.length > 0 ? (await dispatch(caller, { type: "ring", ids })).items : [];
}
