import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { edited, fieldLines, fieldWith, textOf } from "../../../src/inbox/interaction/text-field.ts";
import { hardWrap, wordWrap } from "../../../src/inbox/view/wrap.ts";

const words = fc.string({ unit: fc.constantFrom("a", " ", "東", "🎉", "👩‍👩‍👧", "e\u0301", "$", "&"), maxLength: 120 });
const columns = fc.integer({ min: 4, max: 60 });
const seeded = { seed: 3, numRuns: 150 };

test("cutting a command to the screen's width loses nothing and overflows nowhere", () => {
  const property = fc.property(words, columns, (line, width) => {
    const pieces = hardWrap(line, width);
    expect(pieces.join("")).toBe(line);
    expect(Math.max(...pieces.map((piece) => stringWidth(piece)))).toBeLessThanOrEqual(width);
  });
  fc.assert(property, seeded);
});

test("prose keeps its indent and its words, and overflows nowhere", () => {
  expect(wordWrap("  It drops two  columns: abcdefghijklmn o", 12)).toEqual([
    "  It drops",
    "two",
    "columns:",
    "abcdefghijkl",
    "mn o",
  ]);
  const property = fc.property(words, columns, (line, width) => {
    const lines = wordWrap(line, width);
    expect(lines.join("").replaceAll(" ", "")).toBe(line.replaceAll(" ", ""));
    expect(Math.max(...lines.map((each) => stringWidth(each)))).toBeLessThanOrEqual(width);
  });
  fc.assert(property, seeded);
});

test("wherever the cursor moves, the text is unchanged and the cursor is in view", () => {
  const moves = fc.array(fc.constantFrom("left", "right", "home", "end", "alt-b", "alt-f"));
  const property = fc.property(words, moves, columns, (text, names, width) => {
    const field = names.reduce((last, name) => edited(last, { name }), fieldWith(text));
    const lines = fieldLines(field, width, 2, (character) => `\x1b[7m${character}\x1b[0m`);
    expect(textOf(field)).toBe(text);
    expect(lines.filter((line) => line.includes("\x1b[7m"))).toHaveLength(1);
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
  });
  fc.assert(property, seeded);
});

test("a paste that is too long is refused whole", () => {
  expect(() => edited(fieldWith(""), { name: "paste", text: "x".repeat(8001) })).toThrow("longer than 8000 characters");
});
