import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type * as z from "zod";
import { type ErrorCode, InboxError, type RefusalDetails } from "../inbox/error.ts";
import { excerpt } from "../inbox/text.ts";
import type { HttpContext } from "./context.ts";

/** Turns errors into HTTP responses, and validates what a request sends. */

const STATUSES = {
  invalid: 400,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  limit: 422,
  damaged: 500,
  newer: 500,
  busy: 503,
  unavailable: 503,
} as const satisfies Record<ErrorCode, number>;

/** The body of every error response. A client can rebuild the same InboxError from it. */
export interface Refusal {
  error: ErrorCode;
  message: string;
  details?: RefusalDetails;
}

export const refuse = (
  c: HttpContext,
  error: ErrorCode,
  message: string,
  status: ContentfulStatusCode = STATUSES[error],
) => c.json({ error, message } satisfies Refusal, status);

/** Responds to an error that a route has thrown. An unexpected one is logged, and its message is not sent. */
export function respondWithError(error: Error, c: HttpContext): Response {
  // The message names the database's address or a path, and an unauthenticated caller gets here when tokens cannot be
  // read.
  if (error instanceof InboxError && error.code === "unavailable" && !c.var.principal) {
    return refuse(c, "unavailable", "The server cannot reach its storage. Try again later.");
  }
  if (error instanceof InboxError) {
    const { code, message, details } = error;
    return c.json({ error: code, message, details } satisfies Refusal, STATUSES[code]);
  }
  if (error instanceof HTTPException) return error.getResponse();
  c.var.server.report(error);
  return refuse(c, "unavailable", "The server failed. Its log says why.", 500);
}

export function parse<Shape extends z.ZodType>(shape: Shape, value: unknown): z.output<Shape> {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new InboxError("invalid", excerpt(`${issue?.path.join(".") || "The request"}: ${issue?.message}`, 300));
}

export async function bodyOf<Shape extends z.ZodType>(c: HttpContext, shape: Shape): Promise<z.output<Shape>> {
  const value = await c.req.json().catch(() => {
    throw new InboxError("invalid", "The body is not JSON. Send one JSON object.");
  });
  return parse(shape, value);
}
