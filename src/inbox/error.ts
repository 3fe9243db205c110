/** The error that every refusal uses, and its codes. */
import { oneLine } from "./text.ts";

export type ErrorCode =
  "invalid" | "not-found" | "conflict" | "limit" | "forbidden" | "damaged" | "newer" | "busy" | "unavailable";

/** Codes and parts of a refusal's message, from which a caller can word it for another reader. */
export type RefusalDetails = Partial<Record<string, string>>;

/** A refusal. Its message is one line that names the cause and the way out, for a person or a model. */
export class InboxError extends Error {
  override readonly name = "InboxError";
  readonly code: ErrorCode;
  readonly details?: RefusalDetails;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & { details?: RefusalDetails }) {
    super(message, options);
    this.code = code;
    this.details = options?.details;
  }
}

/** Reads the `details` of a refusal that came from a server, keeping only what is text. */
export function detailsIn(value: unknown): RefusalDetails {
  const entries = Object.entries(value ?? {});
  return Object.fromEntries(entries.flatMap(([key, text]) => (typeof text === "string" ? [[key, oneLine(text)]] : [])));
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The refusal for a file in the inbox folder that the system would not read or write. */
export function diskError(verb: string, path: string, cause: unknown): InboxError {
  const wayOut = "Fix that, or set AGENT_INBOX_DIR to a folder that you can write to.";
  return new InboxError("unavailable", `Cannot ${verb} ${path} (${oneLine(messageOf(cause))}). ${wayOut}`, { cause });
}

/** Runs `work`, and turns a file system error into an InboxError that names the path. */
export async function withDiskErrors<T>(verb: string, path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw cause instanceof InboxError ? cause : diskError(verb, path, cause);
  }
}
