import { Box, renderToString, Text, Transform } from "ink";
import type { ReactNode } from "react";
import { printable } from "../inbox/text.ts";
import { cut, flow } from "./field.ts";
import { type Style, tint } from "./paint.ts";

/**
 * Ink lays out each block, and terminal.ts puts the lines on the screen. Left to draw a whole screen itself, Ink
 * rebuilds every cell on every key, and clears the scrollback each time.
 */
export const layOut = (block: ReactNode, columns: number): string[] =>
  renderToString(<Box flexDirection="column">{block}</Box>, { columns }).split("\n");

/** What stands beside or below the list. */
export interface Panel {
  /** Scrolls when it is too long. */
  body: string[];
  /** Stays in view. */
  foot: string[];
}

/** Ink carries the space at which it breaks a line over to the next. The writer's own indents are kept from it. */
const withFirmIndents = (text: string): string => text.replace(/^ +/gm, (indent) => "\u00a0".repeat(indent.length));

/** Anyone's words, wrapped. */
export const Words = ({ style, children }: { style?: Style; children: string }): ReactNode => (
  <Transform transform={(line) => tint(style, line.replace(/^ /, "").replaceAll("\u00a0", " "))}>
    {withFirmIndents(printable(children).replaceAll("\t", "    "))}
  </Transform>
);

export const Gap = (): ReactNode => <Box height={1} />;

/** A label, and words that wrap beside it. */
export const Labelled = ({ label, width, children }: { label: string; width: number; children: ReactNode }) => (
  <Box>
    <Box width={width} flexShrink={0}>
      <Text>{label}</Text>
    </Box>
    {children}
  </Box>
);

export interface Hint {
  key: string;
  label: string;
}

const Legend = ({ hints }: { hints: Hint[] }): ReactNode => (
  <Box flexWrap="wrap" columnGap={2}>
    {hints.map(({ key, label }) => (
      <Text key={key}>
        {tint("accent", key)} {label}
      </Text>
    ))}
  </Box>
);

/** Every character of a command. A line that only continues the one above has no mark, so a real break shows. */
export const commandLines = (command: string, columns: number): string[] =>
  printable(command)
    .split("\n")
    .flatMap((line, index) =>
      cut(line, columns - 2).map(
        (piece, part) => tint("quiet", part > 0 ? "  " : index > 0 ? "> " : "$ ") + tint("code", piece),
      ),
    );

const RECENT = 16;
const recent = new Map<string, string[]>();

/** Lays out a block once for as long as `inputs`, all that it depends on, stay the same. */
export function remembered(inputs: unknown[], lines: () => string[]): string[] {
  const key = JSON.stringify(inputs);
  const result = recent.get(key) ?? lines();
  recent.delete(key);
  recent.set(key, result);
  for (const oldest of [...recent.keys()].slice(0, -RECENT)) recent.delete(oldest);
  return result;
}

export const legendLines = (hints: Hint[], columns: number): string[] =>
  remembered([hints, columns], () => layOut(<Legend hints={hints} />, columns));

/** Without Ink, which takes a tenth of a second and more over the longest detail. */
export const wordLines = (words: string, columns: number, style?: Style): string[] =>
  remembered([words, columns, style], () =>
    printable(words)
      .split("\n")
      .flatMap((line) => flow(line, columns))
      .map((line) => tint(style, line)),
  );
