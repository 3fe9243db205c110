import { isRecord } from "../arguments.ts";
import { excerpt } from "../text.ts";

/** The title or the number that a tool call is about. A host's transcript shows only this until the call is expanded. */
export const toolCallSubjectOf = (args: unknown): string =>
  isRecord(args) ? excerpt(String(args.title ?? args.n ?? ""), 200) : "";
