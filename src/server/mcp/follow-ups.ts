import type { Schema, Storage } from "../../database/database.ts";
import { ignoreError } from "../../inbox/debug.ts";
import { MINUTE } from "../../inbox/limits.ts";
import type { HttpContext } from "../context.ts";
import { hashOf } from "../tokens.ts";

/** Passes a client's cancellation or ping reply to the process that is running the call. */

/** How long a follow-up is kept: longer than any call is held open. */
const KEPT_MS = 10 * MINUTE;

export const SESSION_HEADER = "mcp-session-id";

/**
 * Clients of the 2025 revisions cancel a call, or answer a ping, with a second request, which may reach another process
 * than the one that holds the call. This table passes both on. A call that did not end when it was cancelled would take
 * an answer that nobody is listening for.
 */
const FOLLOW_UPS: Schema<{ mcp_cancellations: { request: string; at: number } }> = {
  feature: "mcp",
  migrations: [
    ({ schema }) =>
      schema
        .createTable("mcp_cancellations")
        .addColumn("request", "text", (column) => column.primaryKey())
        .addColumn("at", "bigint", (column) => column.notNull())
        .execute(),
  ],
};

interface FollowUp {
  id?: unknown;
  method?: unknown;
  params?: { requestId?: unknown };
}

/**
 * Returns a key that identifies a request in every process. Request ids are unique only within a session, which is the
 * only use of the session id.
 */
export function requestKey(c: HttpContext, id: unknown): string | undefined {
  const session = c.req.header(SESSION_HEADER);
  return session && hashOf(JSON.stringify([c.var.principal.id, session, id]));
}

/** Records a message that cancels a request or answers one, and ignores any other. */
export async function recordFollowUp(c: HttpContext, { id, method, params }: FollowUp): Promise<void> {
  if (method !== undefined && method !== "notifications/cancelled") return;
  const request = requestKey(c, method === undefined ? id : params?.requestId);
  if (request) await storeFollowUp(c.var.server.storage, request);
}

/** Stores that the request with this key has been cancelled or answered, and signals the process that runs it. */
export async function storeFollowUp(storage: Storage, request: string): Promise<void> {
  const at = Date.now();
  await (await storage.use(FOLLOW_UPS)).write([], async ({ sql, signal }) => {
    await sql
      .deleteFrom("mcp_cancellations")
      .where("at", "<", at - KEPT_MS)
      .execute();
    await sql
      .insertInto("mcp_cancellations")
      .values({ request, at })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    signal(request);
  });
}

/** Calls `onFollowUp` if the request has been cancelled or answered, or when it is. Resolves with the function that stops it. */
export async function watchFollowUp(storage: Storage, request: string, onFollowUp: () => void): Promise<() => void> {
  const { read, watch } = await storage.use(FOLLOW_UPS);
  async function look(): Promise<void> {
    const query = read.selectFrom("mcp_cancellations").select("at").where("request", "=", request);
    // After a failure the database wakes its watchers again.
    if (await query.executeTakeFirst().catch(ignoreError("look for an MCP follow-up"))) onFollowUp();
  }
  const unwatch = await watch(request, look);
  await look();
  return unwatch;
}
