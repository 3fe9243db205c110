import { messageOf } from "../inbox/error.ts";
import { oneLine } from "../inbox/text.ts";

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** JSON escapes the C0 controls only. The others that a terminal obeys are escaped here, and parse back the same. */
export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  print(JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\p{Bidi_Control}]/gu, escaped));
}

export function warn(error: unknown): void {
  process.stderr.write(`agent-inbox: ${oneLine(messageOf(error))}\n`);
}

/** One line on standard error, and a failing exit code. */
export function fail(error: unknown, exitCode = 1): void {
  warn(error);
  process.exitCode = exitCode;
}
