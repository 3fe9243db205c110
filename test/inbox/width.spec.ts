import { expect, test } from "vitest";
import { graphemesOf } from "../../src/inbox/view/width.ts";

test("a prompt's longest line is split into whole characters without freezing the screen", () => {
  const characters = ["e\u0301", "👩‍👩‍👧", "→", "🇯🇵", "🇫🇷", " ", "😀"];
  const line = Array.from({ length: 9000 }, () => characters).flat();
  expect(graphemesOf(line.join("")).join("|") === line.join("|")).toBe(true);
});
