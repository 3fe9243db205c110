import { isOpen, timeOf } from "../../inbox/item.ts";
import { isHeld } from "../../inbox/rules/delivery.ts";
import type { Listed } from "../../inbox/store.ts";
import type { Server } from "../context.ts";
import { remove } from "./ntfy.ts";
import { covers, isOnPhone, type Row, retryAt } from "./rows.ts";
import type { PushSettings } from "./settings.ts";
import { PUSH } from "./tables.ts";

/** When a push has nothing left to ask about this item: it is closed beyond undoing, snoozed or gone. */
function spentAt(row: Row, listed: Listed[]): number {
  const { inbox, fault } = listed.find(({ project }) => project.key === row.project) ?? {};
  const item = inbox?.items.find(({ id }) => id === row.item_id);
  if (fault || (item && isOpen(item) && covers(row, item))) return Infinity;
  return item && isHeld(item, Date.now()) ? timeOf(item.undoUntil) : 0;
}

/** Takes one team's spent pushes off the phone. One that stands for several items goes with the last of them. */
export async function createRemover(server: Server, settings: PushSettings) {
  const { write } = await server.storage.use(PUSH);
  let failures = 0;
  let pausedUntil = 0;

  const rename = (rows: Row[], from: string, sequence: string) =>
    write([`push:${settings.team}`], async ({ sql }) => {
      const ids = rows.map((row) => row.item_id);
      const theirs = sql.updateTable("push_items").where("team", "=", settings.team).where("item_id", "in", ids);
      return (await theirs.where("sequence", "=", from).set({ sequence }).executeTakeFirst()).numUpdatedRows > 0;
    });

  /** It is marked first, so that one process asks. If that one dies just then, the push stays. */
  async function takeOff(sequence: string, rows: Row[]): Promise<void> {
    if (!(await rename(rows, sequence, ""))) return;
    try {
      await remove(settings, sequence);
      failures = 0;
    } catch (error) {
      server.report(error);
      pausedUntil = retryAt(++failures);
      await rename(rows, "", sequence);
    }
  }

  /** Removes one, if one is due, and says when to look again. */
  return async function removeNext(listed: Listed[], rows: Row[]): Promise<number> {
    const times = new Map<string, number>();
    for (const row of rows.filter(isOnPhone)) {
      times.set(row.sequence, Math.max(times.get(row.sequence) ?? pausedUntil, spentAt(row, listed)));
    }
    const [sequence = "", at = Infinity] = [...times].sort(([, a], [, b]) => a - b)[0] ?? [];
    const spent = rows.filter((row) => row.sequence === sequence && isOnPhone(row));
    if (at <= Date.now()) await takeOff(sequence, spent);
    return at;
  };
}
