import type { Schema, Storage } from "../../database/database.ts";
import { MINUTE } from "../../inbox/limits.ts";
import type { Exchange } from "../context.ts";
import { hashOf } from "../tokens.ts";

/** Longer than any call is held. */
const KEPT_MS = 10 * MINUTE;

export const SESSION_HEADER = "mcp-session-id";

/**
 * Clients of the 2025 revisions cancel a call with a second request, which may reach another process, and leave the
 * first one open. Unless it ends, it takes an answer that nobody is listening for.
 */
const CANCELLATIONS: Schema<{ mcp_cancellations: { request: string; at: number } }> = {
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

/** Request ids are unique only within a session. That is all that a session's id is for: no process remembers it. */
export function requestKey(c: Exchange, id: unknown): string | undefined {
  const session = c.req.header(SESSION_HEADER);
  return session && hashOf(JSON.stringify([c.var.principal.id, session, id]));
}

export async function cancel(storage: Storage, request: string): Promise<void> {
  const at = Date.now();
  await (await storage.use(CANCELLATIONS)).write([], async ({ sql, signal }) => {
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

/** Calls `onCancel` if the request has been cancelled, or when it is. Resolves with the function that stops it. */
export async function watchCancellation(storage: Storage, request: string, onCancel: () => void): Promise<() => void> {
  const { read, watch } = await storage.use(CANCELLATIONS);
  async function look(): Promise<void> {
    const query = read.selectFrom("mcp_cancellations").select("at").where("request", "=", request);
    // After a failure the database wakes its watchers again.
    if (await query.executeTakeFirst().catch(() => undefined)) onCancel();
  }
  const unwatch = await watch(request, look);
  await look();
  return unwatch;
}
