/** Lays out the picker's card for another conversation's prompt or failure, and its key hints. */
import { type Pager, pageLabelOf } from "../src/inbox/interaction/pager.ts";
import type { ProjectList } from "../src/inbox/interaction/project-list.ts";
import { cardIdOf, needsReading, unreadHintOf } from "../src/inbox/interaction/wait-input.ts";
import type { Line } from "../src/inbox/view/line.ts";
import { cardLinesOf, waitPartsOf } from "../src/inbox/view/wait-card.ts";
import type { ListedWait } from "../src/inbox/view/wait-row.ts";
import type { PickerHint } from "./card.ts";

/** The page of the card that fits in `room` lines. Laying it out is what counts as having shown it. */
export function waitCardOf(list: ProjectList, wait: ListedWait, pager: Pager, columns: number, room: number): Line[] {
  const { input } = list.waits;
  const lines = cardLinesOf(waitPartsOf(wait, Date.now(), input.pickedIn(wait)), columns).map(({ line }) => line);
  const page = pager.page(cardIdOf(wait), lines.length, columns, lines.length > room ? room - 1 : room);
  if (lines.length <= room) return lines;
  if (page.end === page.start) return [[{ text: "The window is too small to show it.", tone: "quiet" }]];
  const hint = !page.isRead && input.offersFor(wait).some(needsReading) ? ` · ${unreadHintOf(wait)}` : "";
  const more: Line = [
    { text: page.end < page.total ? "space" : "pgup", tone: "accent" },
    { text: ` ${page.end < page.total ? "More" : "Back"} · ${pageLabelOf(page)}${hint}`, tone: "quiet" },
  ];
  return [...lines.slice(page.start, page.end), more];
}

export const waitHintsFor = (list: ProjectList, wait: ListedWait, isRead: boolean): PickerHint[] =>
  list.waits.input
    .offersFor(wait)
    .filter((offer) => offer.verb !== "choose" && (isRead || !needsReading(offer)))
    .map(({ key, label }) => [key, label]);
