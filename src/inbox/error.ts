export type Cause =
  "invalid" | "not-found" | "conflict" | "limit" | "forbidden" | "damaged" | "newer" | "busy" | "unavailable";

/** A refusal. Its message is one line that names the cause and the way out, for a person or a model alike. */
export class InboxError extends Error {
  override readonly name = "InboxError";
  readonly code: Cause;

  constructor(code: Cause, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
