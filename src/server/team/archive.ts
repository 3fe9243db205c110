import type { Kysely } from "kysely";
import type { Cipher } from "../../database/cipher.ts";
import { type Item, timeOf } from "../../inbox/item.ts";
import type { InboxTables, ListId } from "./tables.ts";

/** Reads and writes a project's archive in PostgreSQL: its old closed items, one row each. */
export function archiveIn(sql: Kysely<InboxTables>, cipher: Cipher, { team, key }: ListId) {
  const rows = () => sql.selectFrom("inbox_archive").select("item").where("team", "=", team).where("key", "=", key);
  const itemsOf = async (query: ReturnType<typeof rows>): Promise<Item[]> =>
    (await query.execute()).map(({ item }) => JSON.parse(cipher.open(item)));

  return {
    find: async (numbers: number[]) => (numbers.length > 0 ? itemsOf(rows().where("n", "in", numbers)) : []),

    latest: (count: number) =>
      itemsOf(rows().orderBy("closed_at", "desc").orderBy("n", "desc").limit(Math.min(count, Number.MAX_SAFE_INTEGER))),

    async nextN(): Promise<number> {
      const [last] = await itemsOf(rows().orderBy("n", "desc").limit(1));
      return (last?.n ?? 0) + 1;
    },

    async add(items: Item[]): Promise<void> {
      if (items.length === 0) return;
      const rowOf = (item: Item) => ({
        n: item.n,
        closed_at: timeOf(item.closedAt),
        item: cipher.seal(JSON.stringify(item)),
      });
      await sql
        .insertInto("inbox_archive")
        .values(items.map((item) => ({ team, key, ...rowOf(item) })))
        .onConflict((conflict) =>
          conflict
            .columns(["team", "key", "n"])
            .doUpdateSet(({ ref }) => ({ closed_at: ref("excluded.closed_at"), item: ref("excluded.item") })),
        )
        .execute();
    },
  };
}
