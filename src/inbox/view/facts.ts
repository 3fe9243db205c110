import { PERSON, roleOf } from "../actor.ts";
import { type Item, isOpen, isSnoozed } from "../item.ts";
import { isUndelivered } from "../rules/delivery.ts";
import { SECRET_BY_HAND } from "../rules/secret-advice.ts";
import { oneLine, printable } from "../text.ts";
import { agoOf, snoozeLeftOf } from "./durations.ts";

/** What every surface says of one item. */

export const closerOf = (item: Item): string => item.closedByTeammate ?? item.closedBy ?? "script";

/** With several agents at work, the branch tells them apart best. Teammates all have a `main`, so theirs has its machine. */
export function originOf({ source, branch, checkout = "" }: Item): string {
  const machine = /^[^/:]{2,}:/.exec(checkout)?.[0] ?? "";
  return oneLine(source === PERSON || branch === undefined ? source : machine + branch);
}

/** Who asked, where and when, in full. */
export function provenanceOf(item: Item, now: number): string[] {
  return [
    oneLine(item.source) + (item.branch ? ` on ${oneLine(item.branch)}` : ""),
    agoOf(item.createdAt, now),
    ...(isSnoozed(item, now) ? [snoozeLeftOf(item.snoozedUntil, now)] : []),
    ...(item.formerN ? [`was ${item.formerN}`] : []),
  ];
}

/** Whether the outcome has reached those who asked. Nobody is owed one when no agent asked. */
export function deliveryOf(item: Item): string | undefined {
  if (isUndelivered(item)) return "waiting for the agent";
  return !isOpen(item) && item.askers?.length && roleOf(item.closedBy) !== "agent" ? "delivered" : undefined;
}

/** How a closed item ended, without its words. */
export function endingOf(item: Item): string {
  if (item.replacedBy) return `replaced by ${item.replacedBy}`;
  const isAnswer = item.status === "done" && roleOf(item.closedBy) !== "agent" && (item.choice ?? item.note);
  return `${item.secretSet ? "set" : isAnswer ? "answered" : item.status} by ${oneLine(closerOf(item))}`;
}

/** The ending, with when it was and whether the agent knows. */
export const endingFactsOf = (item: Item, now: number): string =>
  [endingOf(item), agoOf(item.closedAt, now), deliveryOf(item)].filter(Boolean).join(" · ");

/** The option that was picked, and any words. */
export const answerOf = ({ choice, note }: Item): string =>
  [choice && oneLine(choice), note && printable(note)].filter(Boolean).join(": ");

/** What a field for a reply takes. */
export const replyHintOf = ({ options }: Item): string => (options ? "a letter, or your own words" : "your own words");

export const secretPathOf = ({ checkout, envFile = ".env" }: Item): string =>
  oneLine(checkout ? `${checkout}/${envFile}` : envFile);

export const secretTaskOf = (item: Item): string => `Set ${oneLine(item.envVar ?? "")} in ${secretPathOf(item)}`;

/** A secret that names no variable has no field anywhere, and takes no words. */
export const secretByHandOf = (item: Item): string | undefined =>
  item.kind === "secret" && !item.envVar && isOpen(item) ? SECRET_BY_HAND : undefined;

export const MASKED_ENTRY_HINT = "To type it unseen, run this in a terminal:";

/** Only these become links; any other scheme stays text. */
export const isWebLink = (link: string): boolean => /^https?:\/\/[^\s/]\S*$/i.test(link);
