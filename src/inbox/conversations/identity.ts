/**
 * What every adapter works out for its record: the tmux pane, whether it is read-only, and whether it outlives an exit.
 */
import type { Inbox } from "../item.ts";
import { isOpen } from "../item.ts";
import { isWithin, withForwardSlashes } from "../project.ts";
import { askerOf, isOwedTo } from "../rules/delivery.ts";
import type { TmuxPane } from "./conversation.ts";

/** From the values of `TMUX` and `TMUX_PANE`. */
export function tmuxPaneOf(tmux: string | undefined, pane: string | undefined): TmuxPane | undefined {
  const socket = tmux?.replace(/,\d+,-?\d+$/, "");
  return socket ? { socket, pane: pane && /^%\d+$/.test(pane) ? pane : undefined } : undefined;
}

/**
 * Why nothing may be allowed or told from outside: an agent that can write its own record without asking could answer its
 * own prompts. Give real paths. `writable` is its checkout, and its sandbox's other writable folders.
 */
export function readOnlyReasonFor(inboxFolder: string, writable: readonly (string | undefined)[]): string | undefined {
  const inbox = withForwardSlashes(inboxFolder);
  const root = writable.find(
    (folder) => folder && (isWithin(inbox, withForwardSlashes(folder)) || isWithin(withForwardSlashes(folder), inbox)),
  );
  return root && `This agent may write in ${root} without asking, and so in the inbox folder.`;
}

/** Whether the conversation has an item open, or an outcome that it has not heard. If so its record outlives its exit. */
export const hasUnfinishedItem = ({ items }: Inbox, hostId: string): boolean =>
  items.some((item) => {
    const asker = askerOf(item, hostId);
    // After `/clear` the item is the new conversation's.
    return asker && (asker.heirs?.at(-1) ?? hostId) === hostId && (isOpen(item) || isOwedTo(item, hostId));
  });
