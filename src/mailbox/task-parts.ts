import { refuseCredentials } from "../inbox/rules/credentials.ts";
import { codeBlock, oneLine, plural, printable } from "../inbox/text.ts";
import type { Part } from "./task-rows.ts";

/** Longer data is not indented: that would crowd it out of an item, and deep nesting would multiply its size. */
const MAX_INDENTED_LENGTH = 1000;

const lineIfText = (value: unknown): string => (typeof value === "string" ? oneLine(value) : "");

/** An imported part may have another shape than A2A's, and is then shown whole. */
const dataOf = (part: Part): unknown => ("data" in part ? part.data : part);

function lineOf(part: Part): string {
  if (part.type === "text") return part.text;
  const { filename, mediaType, url, raw } = part;
  if (typeof (url ?? raw) !== "string") return `Data: ${JSON.stringify(dataOf(part))}`;
  const size = typeof raw === "string" && plural(Buffer.byteLength(raw, "base64"), "byte");
  const facts = [lineIfText(mediaType), size].filter(Boolean).join(", ");
  return ["File:", lineIfText(filename), facts && `(${facts})`, lineIfText(url)].filter(Boolean).join(" ");
}

/** Plain text: a file by its name and URL, and data as JSON. */
export const textOf = (parts: Part[]): string => parts.map(lineOf).join("\n");

/** For where Markdown is drawn, which would change data that stood outside a block. */
export function markdownOf(part: Part): string {
  if (part.type !== "data") return lineOf(part);
  const json = JSON.stringify(dataOf(part));
  return codeBlock(json.length > MAX_INDENTED_LENGTH ? json : JSON.stringify(dataOf(part), null, 2), "json");
}

/** An item takes no credential, and a signed URL is the usual way to send a file. So such a part is only named. */
function withoutCredentials(part: Part, taskId: string): Part {
  if (part.type === "text") return part;
  try {
    refuseCredentials(printable(lineOf(part)), "");
    return part;
  } catch {
    const what = lineIfText(part.filename) || `A ${part.type} part`;
    return { type: "text", text: `${what} holds a credential. To see it: agent-inbox mailbox show ${taskId}` };
  }
}

/** What the person is asked. Words come first and data last, because a long detail loses its end. */
export function questionIn(parts: Part[], taskId: string): { title: string; detail: string } {
  const ordered = ["text", "file", "data"].flatMap((kind) => parts.filter(({ type }) => type === kind));
  const shown = ordered.map((part) => withoutCredentials(part, taskId));
  return {
    title: textOf(shown).trim().split("\n")[0] ?? "",
    detail: [...shown.map(markdownOf), `For ${taskId}`].join("\n\n"),
  };
}
