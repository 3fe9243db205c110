import { isRecord } from "../arguments.ts";
import { excerpt } from "../text.ts";

/** What a host's transcript shows of our calls until it is expanded. The model still reads all of them. */

/** The title or the number that a call is about. */
export const subjectOf = (args: unknown): string =>
  isRecord(args) ? excerpt(String(args.title ?? args.n ?? ""), 200) : "";

/** A receipt without the advice to the model that follows it. Any other result stays whole. */
export const gistOf = (result: string): string =>
  /^(?:Already f|F)lagged as [^.]*\.(?=.*$)/.exec(result)?.[0] ?? result;
