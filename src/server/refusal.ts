import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type * as z from "zod";
import { type Cause, InboxError, type RefusalDetails } from "../inbox/error.ts";
import { excerpt } from "../inbox/text.ts";
import type { Exchange } from "./context.ts";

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
} as const satisfies Record<Cause, number>;

/** Every refusal has this body, from which a client can make the same InboxError again. */
export interface Refusal {
  error: Cause;
  message: string;
  details?: RefusalDetails;
}

export const refuse = (c: Exchange, error: Cause, message: string, status: ContentfulStatusCode = STATUSES[error]) =>
  c.json({ error, message } satisfies Refusal, status);

export function answerError(error: Error, c: Exchange): Response {
  // The cause names the database's address or a path, and a stranger gets this far when no token can be checked.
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

export async function bodyOf<Shape extends z.ZodType>(c: Exchange, shape: Shape): Promise<z.output<Shape>> {
  const value = await c.req.json().catch(() => {
    throw new InboxError("invalid", "The body is not JSON. Send one JSON object.");
  });
  return parse(shape, value);
}
