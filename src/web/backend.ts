import type { Cause } from "../inbox/error.ts";

export type Method = "GET" | "POST" | "DELETE";
export type Revisions = Record<string, number>;

/** All that the page knows of the world: the server, or the demo's stand-in for it. */
export interface Backend {
  isDemo: boolean;
  /** `path` is relative to `api/`. */
  call(method: Method, path: string, options: { body?: object; token?: string; timeoutMs?: number }): Promise<unknown>;
  /** Resolves or rejects when the stream ends. */
  listen(onEvent: (feed: string, revisions: Revisions) => void, signal: AbortSignal, token?: string): Promise<void>;
}

/** Why a call came to nothing. */
export class Failure extends Error {
  readonly code: Cause | "unreachable" | "unknown-credential";

  constructor(code: Failure["code"], message: string) {
    super(message);
    this.code = code;
  }
}

export const isFailure = (error: unknown, code: Failure["code"]): boolean =>
  error instanceof Failure && error.code === code;
