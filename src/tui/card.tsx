import { Box, Text } from "ink";
import { type Item, isOpen } from "../inbox/item.ts";
import { oneLine } from "../inbox/text.ts";
import { answerOf, endingFactsOf, offersFor, provenanceOf, secretPathOf } from "../inbox/view.ts";
import type { Entry, Fault } from "./board.ts";
import { commandLines, Gap, Labelled, layOut, remembered, Words, wordLines } from "./layout.tsx";
import { tint } from "./paint.ts";

/** Blocks of lines, with an empty one between each and the next. */
export const spaced = (...blocks: (string[] | undefined | false | "")[]): string[] =>
  blocks.flatMap((block) => (block && block.length > 0 ? ["", ...block] : [])).slice(1);

export function headLines({ item, name }: Entry, columns: number): string[] {
  const facts = [`${name} #${item.n}`, ...provenanceOf(item, Date.now())];
  const isUrgent = item.blocking && isOpen(item);
  return remembered([item.title, facts, isUrgent, columns], () =>
    layOut(
      <>
        <Words style="title">{oneLine(item.title)}</Words>
        <Box flexWrap="wrap" columnGap={1}>
          {isUrgent && <Text>{tint("urgent", "blocking") + tint("quiet", " ·")}</Text>}
          {facts.map((fact, index) => (
            <Words key={fact} style="quiet">
              {index < facts.length - 1 ? `${fact} ·` : fact}
            </Words>
          ))}
        </Box>
      </>,
      columns,
    ),
  );
}

/** The question in full. */
export function questionLines(entry: Entry, columns: number): string[] {
  const { item } = entry;
  return spaced(
    headLines(entry, columns),
    item.detail && wordLines(item.detail, columns),
    item.command && commandLines(item.command, columns),
    item.link && wordLines(oneLine(item.link), columns, "accent"),
    item.envVar && wordLines(`${oneLine(item.envVar)} goes in ${secretPathOf(item)}`, columns, "code"),
  );
}

export function optionLines(item: Item, columns: number): string[] {
  const choices = offersFor(item).filter(({ verb }) => verb === "choose");
  if (choices.length === 0) return [];
  return remembered([item.options, columns], () =>
    layOut(
      choices.map(({ key, label }) => (
        <Labelled key={key} label={tint("selected", ` ${key} `)} width={4}>
          <Words>{label}</Words>
        </Labelled>
      )),
      columns,
    ),
  );
}

/** How a closed item ended, and whether the agent knows. */
export function outcomeLines(item: Item, columns: number): string[] {
  const words = answerOf(item);
  return [
    ...wordLines(`${item.status === "done" ? "✓" : "✗"} ${endingFactsOf(item, Date.now())}`, columns, "good"),
    ...(words ? wordLines(words, columns) : []),
  ];
}

export const faultLines = ({ name, fault }: Fault, columns: number): string[] =>
  layOut(
    <>
      <Words style="urgent">{`${name} cannot be read, so something may be waiting there.`}</Words>
      <Gap />
      <Words>{fault}</Words>
    </>,
    columns,
  );
