import { type Inbox, type Item, isOpen, isoOf } from "../item.ts";
import type { Ring } from "./action.ts";

/** Records that the person has been alerted to these items. It leaves out any that another host has alerted them to. */
export const ring = (inbox: Inbox, { ids }: Ring, now: number): Item[] =>
  inbox.items
    .filter((item) => ids.includes(item.id) && isOpen(item) && item.rungAt === undefined)
    .map((item) => ({ ...item, rungAt: isoOf(now) }));
