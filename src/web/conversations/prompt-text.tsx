/** Draws a prompt's command, diff or plan. Every character is shown as it is, and only the colours are added. */

import type { Prompt } from "../../inbox/conversations/prompt.ts";
import { plural } from "../../inbox/text.ts";
import { Icon } from "../parts/icon.tsx";
import { Key } from "../parts/key.tsx";
import { isShownWhole, previewOf, showWhole, textToShowOf } from "./prompt-state.ts";

export const SHOW_ALL_KEY = "o";

const DIFF_CLASSES: Record<string, string> = { "+": "added", "-": "removed", "@": "position", "\\": "position" };

/** A file's two name lines come just before its first hunk. Elsewhere, `---` is a removed line that began with `--`. */
const namesFile = (lines: string[], index: number): boolean =>
  [index, index - 1].some((at) => /^--- .*\n\+\+\+ .*\n@@/.test(lines.slice(at, at + 3).join("\n")));

function classOf(format: Prompt["format"], lines: string[], index: number): string | undefined {
  const line = lines[index] ?? "";
  if (format === "markdown") return /^#+ /.test(line) ? "heading" : undefined;
  if (format !== "diff") return undefined;
  return /^(---|\+\+\+) /.test(line) && namesFile(lines, index) ? "position" : DIFF_CLASSES[line.charAt(0)];
}

/** Each line is a block of its own, so that a wrapped line cannot pass for a new one. */
export function PromptText({ prompt }: { prompt: Prompt }) {
  const text = textToShowOf(prompt);
  if (!text) return null;
  const isWhole = isShownWhole(prompt);
  const lines = (isWhole ? text : previewOf(text)).split("\n");
  const lineCount = text.split("\n").length;
  return (
    <div class={`prompt-text ${prompt.format}`}>
      <pre class={isWhole ? undefined : "cut"}>
        {lines.map((line, index) => (
          <span key={index} class={classOf(prompt.format, lines, index)}>{`${line}\n`}</span>
        ))}
      </pre>
      {!isWhole && (
        <button type="button" class="quiet" onClick={() => showWhole(prompt)}>
          <Icon name="fold" />
          {lineCount > lines.length ? `Show all ${plural(lineCount, "line")}` : "Show all of it"}
          <Key name={SHOW_ALL_KEY} />
        </button>
      )}
    </div>
  );
}
