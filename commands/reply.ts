import { InboxError } from "../src/inbox/error.ts";
import type { Item } from "../src/inbox/item.ts";
import type { Action, ItemAction } from "../src/inbox/rules/action.ts";
import { isUndelivered } from "../src/inbox/rules/delivery.ts";
import { type Caller, dispatch } from "../src/inbox/store.ts";
import { excerpt, joinUpTo } from "../src/inbox/text.ts";
import { isUnanswered, NO_APPROVAL } from "../src/inbox/view/receipts.ts";
import type { ReplyFormat } from "./reply-format.ts";

/** A command's reply, and the wording of the reply to a command that changes items. */

export interface CommandReply {
  /** For the person alone. */
  text: string;
  /** It shows other projects. A host that cannot keep it from the model must not show it at all. */
  isPrivate?: boolean;
  /** The items that were shown or changed. */
  items?: Item[];
  /** The closing or snooze that was stored, so that the host's undo key can take it back. */
  action?: ItemAction;
  /** For the model: the host sends it as a prompt. */
  prompt?: string;
}

/** Names the items in a reply. A single item gets its title too, so that a mistyped number is noticed. */
export const labelOf = (items: Item[], format: ReplyFormat): string =>
  format.text(
    items.length === 1
      ? `${items[0]?.n} (${excerpt(items[0]?.title ?? "", 60)})`
      : joinUpTo(items.map((item) => item.n)),
  );

/** Words for an item that wants a secret are refused. Where the host has a masked field, the refusal points to it. */
async function rethrowWithSecretHint(
  error: unknown,
  { store, project }: Caller,
  action: Action,
  format: ReplyFormat,
): Promise<never> {
  if (!(error instanceof InboxError && error.code === "invalid" && action.type === "close" && format.secretHint))
    throw error;
  const item = (await store.read(project)).items.find(({ n, envVar }) => envVar && action.numbers.includes(n));
  throw item ? new InboxError(error.code, `${error.message}\n${format.secretHint(item.n)}`) : error;
}

/** Stores the action, and replies with what it did. `did` starts the reply, and `more` follows the items' names. */
export async function dispatchAndReport(
  caller: Caller,
  action: Action,
  format: ReplyFormat,
  did: string,
  more = "",
): Promise<CommandReply> {
  const { items } = await dispatch(caller, action).catch((error) =>
    rethrowWithSecretHint(error, caller, action, format),
  );
  const answer = [items[0]?.choice, items[0]?.note].flatMap((words) => (words ? `: ${excerpt(words, 80)}` : []));
  const onItsWay = items.some(isUndelivered) ? " The agent that asked will be told." : "";
  const isAgents = action.type === "close" && caller.actor.role === "agent";
  const whose = isAgents ? " Recorded as an agent's doing, not as the user's answer." : "";
  const caveat = !isAgents && items.some(isUnanswered) ? NO_APPROVAL : "";
  return {
    items,
    action: "numbers" in action ? action : undefined,
    text: `${did} ${labelOf(items, format)}${format.text(answer.join(""))}${more}${caveat}.${whose}${onItsWay}`,
  };
}
