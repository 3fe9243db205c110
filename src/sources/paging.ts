import { sql as raw, type SelectQueryBuilder } from "kysely";
import type { AnyTables } from "../database/database.ts";
import { InboxError } from "../inbox/error.ts";
import type { SourcesContext } from "./context.ts";
import type { Paged } from "./model.ts";

/** Pages of notifications or tasks, with tokens that stay valid as rows arrive. */

export const PAGE_SIZE = 25;

interface Order<Column> {
  by: Column;
  direction: "asc" | "desc";
  pageToken?: string;
  limit?: number;
}

function positionOf(pageToken: string): [number, string] {
  const [, value, id] = /^(-?\d{1,15})_([\w-]+)$/.exec(pageToken) ?? [];
  if (id !== undefined) return [Number(value), id];
  throw new InboxError("invalid", "That is not a page token. Pass the last page's next_page_token, or none to start.");
}

/**
 * Reads one page from the union of several queries. Each is read in the order of its index, and only as far as a page could reach,
 * so a page costs the same however much is stored. Rows that arrive meanwhile shift nothing.
 */
export async function pageOf<Column extends string, Row extends { id: string } & Record<Column, number>>(
  { database }: SourcesContext,
  table: "source_notifications" | "source_tasks",
  lists: SelectQueryBuilder<AnyTables, AnyTables, object>[],
  { by, direction, pageToken, limit = PAGE_SIZE }: Order<Column>,
): Promise<Paged<Row>> {
  const position = pageToken ? raw.join(positionOf(pageToken)) : undefined;
  const order = raw.raw(`order by ${by} ${direction}, id ${direction}`);
  const heads = lists.map((list) => {
    const beyond = raw<boolean>`(${raw.ref(by)}, id) ${raw.raw(direction === "asc" ? ">" : "<")} (${position})`;
    const head = (position ? list.where(beyond) : list).select(["id", by]).orderBy(by, direction);
    return raw`select * from ${head.orderBy("id", direction).limit(limit + 1)} as head`;
  });
  const ids = raw`select id from (${raw.join(heads, raw` union all `)}) as heads ${order} limit ${limit + 1}`;
  const { rows } = await raw<Row>`select * from ${raw.table(table)} where id in (${ids}) ${order}`.execute(
    database.read,
  );
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), nextPageToken: last && `${last[by]}_${last.id}` };
}
