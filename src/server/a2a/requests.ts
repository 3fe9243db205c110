import * as z from "zod";
import { text, whole } from "../../arguments/shapes.ts";
import { MAILBOX_LIMITS } from "../../mailbox/limits.ts";

/** Schemas for the parameters of A2A requests. */

const id = text(256);
const historyLength = whole(0, 2 ** 31 - 1).optional();
const header = z
  .string()
  .regex(/^[\x20-\x7e]{0,4096}$/, "must be printable ASCII, up to 4096 characters")
  .default("");

/** One schema for each kind of request. The SDK converts both versions to one shape, but validates almost nothing. */
export const REQUESTS = {
  task: z.object({ id, historyLength }),
  message: z.object({ messageId: id.optional(), taskId: id.optional(), contextId: id.optional(), historyLength }),
  listing: z.object({ pageSize: whole(1, MAILBOX_LIMITS.page).default(50), historyLength }),
  config: z.object({ id: header, url: z.string(), token: header, scheme: header, credentials: header }),
  configs: z.object({ taskId: id, id: header }),
};
