import { isOpen, timeOf } from "../../inbox/item.ts";
import { isInUndoWindow } from "../../inbox/rules/delivery.ts";
import type { ProjectListing } from "../../inbox/store.ts";
import type { Server } from "../context.ts";
import { remove } from "./ntfy.ts";
import { isCurrentFor, isOnPhone, isStillWaiting, NO_PROJECT, type PushRow, retryAt, type Waits } from "./rows.ts";
import type { PushSettings } from "./settings.ts";
import { PUSH } from "./tables.ts";

/** Removes a push from the phone once its item or prompt no longer needs an answer. */

/** Returns when a push becomes obsolete: once its item is closed beyond undoing, snoozed or gone. */
function obsoleteAt(row: PushRow, listed: ProjectListing[], waits: Waits): number {
  if (row.project === NO_PROJECT) return isStillWaiting(row, waits) ? Infinity : 0;
  const { inbox, fault } = listed.find(({ project }) => project.key === row.project) ?? {};
  const item = inbox?.items.find(({ id }) => id === row.item_id);
  if (fault || (item && isOpen(item) && isCurrentFor(row, item))) return Infinity;
  return item && isInUndoWindow(item, Date.now()) ? timeOf(item.undoUntil) : 0;
}

/** Creates the remover of one team's obsolete pushes. A summary is removed when its last item is obsolete. */
export async function createRemover(server: Server, settings: PushSettings) {
  const { write } = await server.storage.use(PUSH);
  let failures = 0;
  let pausedUntil = 0;

  const setSequence = (rows: PushRow[], from: string, sequence: string) =>
    write([`push:${settings.team}`], async ({ sql }) => {
      const ids = rows.map((row) => row.item_id);
      const theirs = sql.updateTable("push_items").where("team", "=", settings.team).where("item_id", "in", ids);
      return (await theirs.where("sequence", "=", from).set({ sequence }).executeTakeFirst()).numUpdatedRows > 0;
    });

  /**
   * Removes one push. Its rows are marked first, so that only one process asks ntfy. If that process dies then, the
   * push stays.
   */
  async function removeFromPhone(sequence: string, rows: PushRow[]): Promise<void> {
    if (!(await setSequence(rows, sequence, ""))) return;
    try {
      await remove(settings, sequence);
      failures = 0;
    } catch (error) {
      server.report(error);
      pausedUntil = retryAt(++failures);
      await setSequence(rows, "", sequence);
    }
  }

  /** Removes one push if any is due, and returns when to run again. */
  return async function removeNext(listed: ProjectListing[], waits: Waits, rows: PushRow[]): Promise<number> {
    const times = new Map<string, number>();
    for (const row of rows.filter(isOnPhone)) {
      times.set(row.sequence, Math.max(times.get(row.sequence) ?? pausedUntil, obsoleteAt(row, listed, waits)));
    }
    const [sequence = "", at = Infinity] = [...times].sort(([, a], [, b]) => a - b)[0] ?? [];
    const obsolete = rows.filter((row) => row.sequence === sequence && isOnPhone(row));
    if (at <= Date.now()) await removeFromPhone(sequence, obsolete);
    return at;
  };
}
