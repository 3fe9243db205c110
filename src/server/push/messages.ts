import type { Item } from "../../inbox/item.ts";
import type { Project } from "../../inbox/project.ts";
import { excerpt } from "../../inbox/text.ts";
import { alertFor } from "../../inbox/view/alert.ts";
import { offersFor } from "../../inbox/view/offers.ts";
import type { NtfyMessage } from "./ntfy.ts";

/** Builds the ntfy messages that announce blocking items. */

/** ntfy allows three buttons. Further options are in the app. */
const BUTTONS = 3;

/** How many characters of the detail are sent. Even at four bytes each, a message stays under ntfy's 4,096 bytes. */
const DETAIL = 700;

/** ntfy's high priority, which shows over whatever is on screen. */
const HIGH = 4;

export interface BlockingItem {
  project: Project;
  item: Item;
}

/**
 * Builds the message for one item. With a `secret`, each option is a button. The secret goes in the request's body, so
 * that no log of URLs holds it.
 */
export function messageFor(
  { project, item }: BlockingItem,
  publicUrl: URL,
  hasDetails: boolean,
  secret?: string,
): NtfyMessage {
  const { heading = "", body = "" } = alertFor([item], project) ?? {};
  const choices = offersFor(item).filter(({ verb }) => verb === "choose");
  return {
    title: heading,
    message: hasDetails && item.detail ? `${excerpt(body, 240)}\n\n${excerpt(item.detail, DETAIL)}` : body,
    click: `${publicUrl}#item=${encodeURIComponent(item.id)}`,
    priority: HIGH,
    actions: secret
      ? choices.slice(0, BUTTONS).map(({ key, label }) => ({
          action: "http",
          label: excerpt(label, 80),
          url: `${publicUrl}api/push/${project.key}/${item.n}/${key}`,
          method: "POST",
          body: secret,
          clear: true,
        }))
      : undefined,
  };
}

export const summaryOf = (count: number, publicUrl: URL): NtfyMessage => ({
  title: "Agents are waiting",
  message: `${count} blocking items are waiting on you.`,
  click: publicUrl.href,
  priority: HIGH,
});
