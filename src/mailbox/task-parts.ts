import { refuseCredentials } from "../inbox/rules/credentials.ts";
import { codeBlock, oneLine, plural, printable } from "../inbox/text.ts";
import type { Part } from "./task-rows.ts";

/** Turns a task's text, file and data parts into plain text, Markdown or an item's detail. */

/** Longer data is not indented, because it would no longer fit in an item, and deep nesting would multiply its size. */
const MAX_INDENTED_LENGTH = 1000;

const lineIfText = (value: unknown): string => (typeof value === "string" ? oneLine(value) : "");

/** Returns a part's data. An imported part may have another shape than A2A's, and is then returned whole. */
const dataOf = (part: Part): unknown => ("data" in part ? part.data : part);

function lineOf(part: Part): string {
  if (part.type === "text") return part.text;
  const { filename, mediaType, url, raw } = part;
  if (typeof (url ?? raw) !== "string") return `Data: ${JSON.stringify(dataOf(part))}`;
  const size = typeof raw === "string" && plural(Buffer.byteLength(raw, "base64"), "byte");
  const facts = [lineIfText(mediaType), size].filter(Boolean).join(", ");
  return ["File:", lineIfText(filename), facts && `(${facts})`, lineIfText(url)].filter(Boolean).join(" ");
}

/** Returns parts as plain text: a file by its name and URL, and data as JSON. */
export const textOf = (parts: Part[]): string => parts.map(lineOf).join("\n");

/** Returns a part as Markdown. Data goes in a code block, so that rendering does not change it. */
export function markdownOf(part: Part): string {
  if (part.type !== "data") return lineOf(part);
  const json = JSON.stringify(dataOf(part));
  return codeBlock(json.length > MAX_INDENTED_LENGTH ? json : JSON.stringify(dataOf(part), null, 2), "json");
}

/**
 * Replaces a part that holds a credential by its name. Items refuse credentials, and a signed URL is the usual way to
 * send a file.
 */
function withoutCredentials(part: Part, taskId: string): Part {
  if (part.type === "text") return part;
  try {
    refuseCredentials(printable(lineOf(part)), "");
    return part;
  } catch {
    // The refusal is how the check says that it found a credential.
    const what = lineIfText(part.filename) || `A ${part.type} part`;
    return { type: "text", text: `${what} holds a credential. To see it: agent-inbox mailbox show ${taskId}` };
  }
}

/**
 * Builds an item's title and detail from parts. Text comes first and data last, because a long detail is cut at the
 * end.
 */
export function questionIn(parts: Part[], taskId: string): { title: string; detail: string } {
  const ordered = ["text", "file", "data"].flatMap((kind) => parts.filter(({ type }) => type === kind));
  const shown = ordered.map((part) => withoutCredentials(part, taskId));
  return {
    title: textOf(shown).trim().split("\n")[0] ?? "",
    detail: [...shown.map(markdownOf), `For ${taskId}`].join("\n\n"),
  };
}
