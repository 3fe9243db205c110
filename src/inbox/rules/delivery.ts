import { type Actor, nameOf, roleOf } from "../actor.ts";
import { type Asker, type Inbox, type Item, isOpen, isoOf, timeOf, withoutOutcome } from "../item.ts";
import { CLAIM_MS, UNDO_MS } from "../limits.ts";
import type { Adopt, Claim, Inherit, Settle } from "./action.ts";

/** How many of a conversation's later selves an asker remembers. */
const HEIRS = 8;

export const conversationOf = (actor: Actor): string | undefined =>
  actor.role === "agent" ? actor.conversation : undefined;

export const askerOf = (item: Item, conversation: string | undefined): Asker | undefined =>
  conversation === undefined
    ? undefined
    : item.askers?.find((asker) => asker.conversation === conversation || asker.heirs?.includes(conversation));

/** A whole team can read a conversation's id, so on a server only the name that asked acts for it. */
const mayActFor = (actor: Actor, asker: Asker): boolean =>
  actor.role !== "agent" || !actor.isAuthenticated || asker.host === nameOf(actor);

export function ownAsker(item: Item, actor: Actor, conversation = conversationOf(actor)): Asker | undefined {
  const asker = askerOf(item, conversation);
  return asker && mayActFor(actor, asker) ? asker : undefined;
}

/** The asker has yet to hear that the item closed, or that its answer was taken back. */
export const isOwed = (item: Item, asker: Asker): boolean =>
  isOpen(item) ? asker.withdrawn === true : asker.deliveredAt === undefined;

export function isOwedTo(item: Item, conversation: string | undefined): boolean {
  const asker = askerOf(item, conversation);
  return asker !== undefined && isOwed(item, asker);
}

export const isUndelivered = (item: Item): boolean => item.askers?.some((asker) => isOwed(item, asker)) ?? false;

/** True while `deadline` is ahead, unless it is further ahead than it could be: then the clock was set back. */
const isRunning = (deadline: number, length: number, now: number): boolean =>
  deadline > now && deadline - now <= 2 * length;

export const isInUndoWindow = (item: Pick<Item, "undoUntil">, now: number): boolean =>
  isRunning(timeOf(item.undoUntil), UNDO_MS, now);
const isClaimed = (asker: Asker, now: number): boolean => isRunning(timeOf(asker.claimedAt) + CLAIM_MS, CLAIM_MS, now);

/** The item as agents may know it: one whose closing can still be undone is open. */
export const asAgentsSee = (item: Item, now: number): Item => (isInUndoWindow(item, now) ? withoutOutcome(item) : item);

/** The items whose outcome `conversation` is owed and may claim now. */
export function dueTo(inbox: Inbox, conversation: string | undefined, now: number): Item[] {
  return inbox.items.filter((item) => {
    const asker = askerOf(item, conversation);
    return asker !== undefined && isOwed(item, asker) && !isInUndoWindow(item, now) && !isClaimed(asker, now);
  });
}

/** An answer, the end of a block or a withdrawal is worth a turn. The rest waits for the next prompt. */
export function isWorthWaking(item: Item, conversation: string | undefined): boolean {
  if (item.blocking || askerOf(item, conversation)?.withdrawn) return true;
  return roleOf(item.closedBy) !== "agent" && Boolean(item.note ?? item.choice ?? item.secretSet);
}

/** When time alone next changes one of the items: a hold, a claim or a snooze runs out. */
export function nextDeadline(items: readonly Item[], now: number): number | undefined {
  const deadlines = items.flatMap((item) => [
    timeOf(item.undoUntil),
    timeOf(item.snoozedUntil),
    ...(item.askers ?? []).map((asker) => timeOf(asker.claimedAt) + CLAIM_MS),
  ]);
  const next = deadlines.reduce((first, time) => (time > now ? Math.min(first, time) : first), Infinity);
  return next === Infinity ? undefined : next;
}

export const unclaimed = (asker: Asker): Asker => ({ ...asker, claim: undefined, claimedAt: undefined });
const upToDate = (asker: Asker): Asker => ({ ...unclaimed(asker), withdrawn: undefined });

export const delivered = (asker: Asker, now: number): Asker => ({ ...upToDate(asker), deliveredAt: isoOf(now) });

/** An asker that was told, or may be being told this moment, has to hear of the withdrawal. */
export function afterReopening(asker: Asker): Asker {
  const wasTold = asker.withdrawn || asker.deliveredAt !== undefined || asker.claim !== undefined;
  return { ...unclaimed(asker), deliveredAt: undefined, withdrawn: wasTold || undefined };
}

function withAsker(item: Item, asker: Asker | undefined, change: (asker: Asker) => Asker): Item {
  return { ...item, askers: item.askers?.map((each) => (each === asker ? change(each) : each)) };
}

export function claim(inbox: Inbox, action: Claim, actor: Actor, now: number): Item[] {
  const conversation = conversationOf(actor);
  const claimed = (asker: Asker): Asker => ({ ...asker, claim: action.claim, claimedAt: isoOf(now) });
  return dueTo(inbox, conversation, now)
    .filter((item) => action.ids.includes(item.id) && ownAsker(item, actor))
    .map((item) => withAsker(item, askerOf(item, conversation), claimed));
}

/** Closing and reopening both void a claim, so settling it never marks as told what the agent has not heard. */
export function settle(inbox: Inbox, action: Settle, actor: Actor, now: number): Item[] {
  return inbox.items.flatMap((item) => {
    const asker = item.askers?.find((each) => each.claim === action.claim && mayActFor(actor, each));
    if (!asker) return [];
    if (!action.isDelivered) return withAsker(item, asker, unclaimed);
    return withAsker(item, asker, isOpen(item) ? upToDate : (told) => delivered(told, now));
  });
}

export function inherit(inbox: Inbox, action: Inherit, actor: Actor): Item[] {
  const heir = conversationOf(actor);
  if (heir === undefined) return [];
  return inbox.items.flatMap((item) => {
    const asker = ownAsker(item, actor, action.conversation);
    if (!asker || askerOf(item, heir) || !(isOpen(item) || isOwed(item, asker))) return [];
    return withAsker(item, asker, (old) => ({ ...old, heirs: [...(old.heirs ?? []), heir].slice(-HEIRS) }));
  });
}

export function adopt(inbox: Inbox, action: Adopt, actor: Actor): Item[] {
  const conversation = conversationOf(actor);
  for (const item of inbox.items) {
    const asker = ownAsker(item, actor, action.conversation);
    if (conversation === undefined || !asker || !(isOpen(item) || isOwed(item, asker))) continue;
    return [{ ...withAsker(item, asker, (old) => ({ ...unclaimed(old), conversation })), checkout: actor.checkout }];
  }
  return [];
}
