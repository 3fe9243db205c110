import { type Item, isOpen } from "../inbox/item.ts";
import { oneLine } from "../inbox/text.ts";
import { answerOf, endingFactsOf, provenanceOf, secretByHandOf, secretTaskOf } from "../inbox/view/facts.ts";
import { subjectOf } from "../inbox/view/names.ts";
import { offersFor } from "../inbox/view/offers.ts";
import { commandLines, labelledLines, type Phrase, phraseLines, wordLines } from "./layout.ts";
import type { FaultRow, ItemRow } from "./row.ts";

/** Lays out the selected item's card in the full-screen inbox: its question, its options and its outcome. */

/** Joins blocks of lines, with an empty line between them. */
export const spaced = (...blocks: (string[] | undefined | false | "")[]): string[] =>
  blocks.flatMap((block) => (block && block.length > 0 ? ["", ...block] : [])).slice(1);

/** The item's title, and who asked it, where and when. */
export function headLines(row: ItemRow, columns: number): string[] {
  const { item } = row;
  const facts = [subjectOf(row), ...provenanceOf(item, Date.now())];
  const phrases = facts.map(
    (fact, index): Phrase => [{ text: oneLine(fact) + (index < facts.length - 1 ? " ·" : ""), tone: "quiet" }],
  );
  if (item.blocking && isOpen(item))
    phrases.unshift([
      { text: "blocking", tone: "urgent" },
      { text: " ·", tone: "quiet" },
    ]);
  return [
    ...wordLines(oneLine(item.title), columns, "title"),
    ...phraseLines(phrases, " ", columns),
    ...(row.hasDuplicateName ? wordLines(`in ${oneLine(row.project.path)}`, columns, "quiet") : []),
  ];
}

/** The question in full. */
export function questionLines(row: ItemRow, columns: number): string[] {
  const { item } = row;
  const byHand = secretByHandOf(item);
  return spaced(
    headLines(row, columns),
    item.detail && wordLines(item.detail, columns),
    item.command && commandLines(item.command, columns),
    item.link && wordLines(oneLine(item.link), columns, "accent"),
    item.envVar && wordLines(secretTaskOf(item), columns, "code"),
    byHand && wordLines(byHand, columns),
  );
}

export const optionLines = (item: Item, columns: number): string[] =>
  offersFor(item)
    .filter(({ verb }) => verb === "choose")
    .flatMap(({ key, labelAfterKey = "" }) =>
      labelledLines([{ text: ` ${key} `, tone: "selected" }], 4, labelAfterKey, columns),
    );

/** How a closed item ended, and whether the agent knows. */
export function outcomeLines(item: Item, columns: number): string[] {
  const words = answerOf(item);
  return [
    ...wordLines(`${item.status === "done" ? "✓" : "✗"} ${endingFactsOf(item, Date.now())}`, columns, "good"),
    ...(words ? wordLines(words, columns) : []),
  ];
}

export const faultLines = ({ name, fault }: FaultRow, columns: number): string[] =>
  spaced(
    wordLines(`${name} cannot be read, so something may be waiting there.`, columns, "urgent"),
    wordLines(fault, columns),
  );
