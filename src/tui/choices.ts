import { explanationRequest } from "../inbox/agents/telling.ts";
import { isOpen } from "../inbox/item.ts";
import { type Offer, offersAt, reopeningOf, UNSEEN_ENTRY } from "../inbox/view/offers.ts";
import { copyReceiptOf } from "../inbox/view/receipts.ts";
import type { Choice, Entry } from "./board.ts";
import { copy } from "./clipboard.ts";
import { type Desk, handle, reopen } from "./desk.ts";
import { openDrop, openReply, openSnooze } from "./forms.ts";
import { openRun } from "./run.ts";
import { openSecret } from "./secret.ts";

export async function copyFor(desk: Desk, what: string, text: string): Promise<void> {
  const isSure = await copy(text);
  desk.notice = { text: isSure ? copyReceiptOf(what) : `Asked the terminal to copy ${what}.`, style: "good" };
}

function takeOffer(desk: Desk, entry: Entry, { verb, action, text = "", what = "it" }: Offer): void | Promise<void> {
  if (verb === "reopen") return reopen(desk, entry);
  if (action) return handle(desk, entry, action);
  if (verb === "reply") return openReply(desk, entry);
  if (verb === "explain") return copyFor(desk, "a prompt to paste to the agent", explanationRequest(entry.item));
  return copyFor(desk, what, text);
}

/** What every surface offers, and what only a terminal can. */
export function choicesFor(desk: Desk, entry: Entry): Choice[] {
  const { item } = entry;
  const { command } = item;
  if (!isOpen(item)) return [{ ...reopeningOf(item), take: () => reopen(desk, entry) }];
  const choices: (Choice | false)[] = [
    item.envVar !== undefined && { ...UNSEEN_ENTRY, take: () => openSecret(desk, entry) },
    // The exit code goes as words, which a secret does not take.
    command !== undefined &&
      item.kind !== "secret" && { key: "!", label: "Run", take: () => openRun(desk, entry, command) },
    ...offersAt(item, Date.now()).map((offer) => ({
      key: offer.key,
      label: offer.verb === "choose" ? undefined : offer.label,
      take: () => takeOffer(desk, entry, offer),
    })),
    { key: "N", take: () => openDrop(desk, entry) },
    { key: "S", take: () => openSnooze(desk, entry) },
  ];
  return choices.filter((choice) => choice !== false);
}
