import type { Item } from "../../inbox/item.ts";
import type { Project } from "../../inbox/project.ts";
import { excerpt } from "../../inbox/text.ts";
import { alertFor } from "../../inbox/view/alert.ts";
import { projectName } from "../../inbox/view/names.ts";
import { offersFor } from "../../inbox/view/offers.ts";
import { agentNameOf, type Wait } from "../../inbox/view/waits.ts";
import type { NtfyMessage } from "./ntfy.ts";

/** Builds the ntfy messages that announce blocking items, and hosts' prompts and failures. */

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

/** Builds the message for a prompt or a failure. It has no button, and none of the prompt's or the agent's text. */
export function messageForWait({ conversation, prompt, label }: Wait, publicUrl: URL): NtfyMessage {
  const hasFailed = label === "failed";
  return {
    title: `An agent ${hasFailed ? "has failed" : "is waiting"} in ${projectName(conversation.project.path)}`,
    message: `${excerpt(agentNameOf(conversation), 240)}: ${hasFailed ? "its turn ended with an error" : "a prompt is open"}`,
    click: `${publicUrl}${prompt ? `#prompt=${prompt.id}` : `#agent=${conversation.id}`}`,
    priority: HIGH,
  };
}

export const summaryOf = (count: number, publicUrl: URL): NtfyMessage => ({
  title: "Agents are waiting",
  message: `${count} blocking items are waiting on you.`,
  click: publicUrl.href,
  priority: HIGH,
});
