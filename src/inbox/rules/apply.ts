import type { Actor } from "../actor.ts";
import { type Inbox, type Item, withItems } from "../item.ts";
import type { Action, Change } from "./action.ts";
import { close, reopen, snooze, undo } from "./close.ts";
import { adopt, claim, inherit, settle } from "./delivery.ts";
import { requireExpected } from "./expected.ts";
import { flag } from "./flag.ts";
import { applyOnce } from "./repeats.ts";
import { ring } from "./ring.ts";

/** The one reducer. It is pure, it decides who may do what, and it does all of an action or throws an InboxError. */
export function apply(inbox: Inbox, action: Action, actor: Actor, now: number): Change {
  return applyOnce(inbox, action, now, () => applyByType(inbox, action, actor, now));
}

function applyByType(inbox: Inbox, action: Action, actor: Actor, now: number): Change {
  const changing = (items: Item[]): Change => ({ inbox: withItems(inbox, items), items });
  if ("expected" in action) requireExpected(inbox, action);
  switch (action.type) {
    case "flag":
      return flag(inbox, action, actor, now);
    case "close":
      return changing(close(inbox, action, actor, now));
    case "reopen":
      return changing(reopen(inbox, action, actor, now));
    case "snooze":
      return changing(snooze(inbox, action, actor, now));
    case "undo":
      return changing(undo(inbox, actor, now));
    case "claim":
      return changing(claim(inbox, action, actor, now));
    case "settle":
      return changing(settle(inbox, action, actor, now));
    case "inherit":
      return changing(inherit(inbox, action, actor));
    case "adopt":
      return changing(adopt(inbox, action, actor));
    case "ring":
      return changing(ring(inbox, action, now));
  }
}
