import type { Item } from "../../inbox/item.ts";
import type { Project } from "../../inbox/project.ts";
import { excerpt } from "../../inbox/text.ts";
import { alertFor } from "../../inbox/view/alert.ts";
import { offersFor } from "../../inbox/view/offers.ts";
import type { Notice } from "./ntfy.ts";

/** ntfy takes no more. The other options are a tap away, in the app. */
const BUTTONS = 3;

/** Even in four-byte characters, a message stays under ntfy's 4,096 bytes. */
const DETAIL = 700;

/** Loud enough to show over whatever is on screen. */
const HIGH = 4;

export interface Waiting {
  project: Project;
  item: Item;
}

/** With a `secret`, each option is a button. The secret is the request's body, so that no log of addresses holds it. */
export function noticeOf({ project, item }: Waiting, publicUrl: URL, hasDetails: boolean, secret?: string): Notice {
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

export const summaryOf = (count: number, publicUrl: URL): Notice => ({
  title: "Agents are waiting",
  message: `${count} blocking items are waiting on you.`,
  click: publicUrl.href,
  priority: HIGH,
});
