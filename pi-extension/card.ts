import type { Item } from "../src/inbox/item.ts";
import { oneLine, printable } from "../src/inbox/text.ts";
import type { Line, Span } from "../src/inbox/view/band.ts";
import { KEYS, type Offer, offersFor, provenanceOf, secretPathOf } from "../src/inbox/view/view.ts";
import { widthOf } from "../src/inbox/view/width.ts";
import { wrapped } from "./paint.ts";

/** The core's offers, in pi's words. A secret can be typed here, so it has no shell command to copy. */
export function offersIn(item: Item): Offer[] {
  const offers = offersFor(item).map((offer) => (offer.verb === "reply" ? { ...offer, label: "Answer" } : offer));
  if (!item.envVar) return offers;
  const others = offers.filter(({ verb }) => verb !== "copy" && verb !== "reply");
  return [{ verb: "reply", key: "r", label: "Type the secret" }, ...others];
}

/** The selected item in full. `isTitleCut` says that its row had no room for the title. */
export function cardOf(item: Item, columns: number, isTitleCut: boolean): Line[] {
  const text = (words: string | false | undefined, tone?: Span["tone"]): Line[] =>
    words ? wrapped(printable(words), columns).map((part) => [{ text: part, tone }]) : [];
  const option = ({ key, label }: Offer): Line[] =>
    wrapped(label, columns - 3).map((part, index) => [
      { text: index ? "   " : `${key}  `, tone: "accent" },
      { text: part },
    ]);
  return [
    ...text(isTitleCut && oneLine(item.title)),
    ...text(provenanceOf(item, Date.now()).join(" · "), "quiet"),
    ...text(item.detail),
    ...text(item.link && oneLine(item.link), "accent"),
    ...text(item.command, "accent"),
    ...text(item.envVar && `Sets ${oneLine(item.envVar)} in ${secretPathOf(item)}`),
    ...offersIn(item)
      .filter(({ verb }) => verb === "choose")
      .flatMap(option),
  ];
}

export type Hint = [key: string, label: string];

export function hintsFor(item: Item | undefined): Hint[] {
  const offers = item ? offersIn(item).filter(({ verb }) => verb !== "choose") : [];
  const moving: Hint[] = item ? [["↑↓", "Move"]] : [];
  return [
    ...offers.map(({ key, label }): Hint => [key, label]),
    ...moving,
    [KEYS.undo, "Undo"],
    [KEYS.add, "Add"],
    ["esc", "Close"],
  ];
}

/** As few lines as hold the hints, with no key parted from its label. */
export function legendOf(hints: Hint[], columns: number): Line[] {
  const lines: Line[] = [];
  let room = 0;
  for (const [key, label] of hints) {
    const cells = widthOf(`${key} ${label}`);
    if (cells > room) {
      lines.push([]);
      room = columns;
    }
    lines
      .at(-1)
      ?.push({ text: key, tone: "accent" }, { text: ` ${label}${cells + 2 < room ? "  " : ""}`, tone: "quiet" });
    room -= cells + 2;
  }
  return lines;
}
