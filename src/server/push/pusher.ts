import { randomUUID } from "node:crypto";
import { ignoreError } from "../../inbox/debug.ts";
import { isOpen } from "../../inbox/item.ts";
import { DAY } from "../../inbox/limits.ts";
import type { ProjectListing } from "../../inbox/store.ts";
import type { Server } from "../context.ts";
import { hashOf, newSecret } from "../tokens.ts";
import { candidatesIn, type PushCandidate, readWaits } from "./candidates.ts";
import { summaryOf } from "./messages.ts";
import { hasMessage, isPrivate, publish, REQUEST_MS } from "./ntfy.ts";
import { createRemover } from "./remover.ts";
import { isOnPhone, type PushRow, retryAt } from "./rows.ts";
import type { PushSettings } from "./settings.ts";
import { PUSH } from "./tables.ts";

/** Decides which blocking items, prompts and failures are due for a push to the phone, and sends each push once. */

export const BUTTON_LIFETIME_MS = DAY;

/**
 * The most pushes that are sent separately. More items that are due at once, as after a night with the server off, get
 * one summary.
 */
const MAX_SEPARATE_PUSHES = 5;

/** How long a claim on a push lasts: longer than one attempt can take. After that, another process takes over. */
const CLAIM_MS = 3 * REQUEST_MS;

/** Returns when a push is due, or Infinity once it has been sent. */
const dueAt = (candidate: PushCandidate, row: PushRow | undefined, delayMs: number): number =>
  candidate.hasRow(row) ? (row.retry_at ?? Infinity) : candidate.since + delayMs;

const isShared = ({ item_id, sequence }: PushRow, rows: Map<string, PushRow>): boolean =>
  [...rows.values()].some((other) => other.sequence === sequence && other.item_id !== item_id);

/** Sends one team's pushes. Each is claimed in the database first, so any number of processes send it once. */
export async function createPusher(server: Server, settings: PushSettings) {
  const { team, delayMs } = settings;
  const { read, write } = await server.storage.use(PUSH);
  const removeNext = await createRemover(server, settings);
  const rowsIn = async (sql: typeof read): Promise<Map<string, PushRow>> => {
    const rows = await sql.selectFrom("push_items").selectAll().where("team", "=", team).execute();
    return new Map(rows.map((row) => [row.item_id, row]));
  };

  const update = (rows: PushRow[], values: Partial<PushRow>) =>
    write([], ({ sql }) =>
      sql
        .updateTable("push_items")
        .set(values)
        .where("team", "=", team)
        .where(
          "item_id",
          "in",
          rows.map((row) => row.item_id),
        )
        .execute(),
    );

  const claim = (batch: PushCandidate[]): Promise<PushRow[]> =>
    write([`push:${team}`], async ({ sql }) => {
      const [known, now, sequence] = [await rowsIn(sql), Date.now(), randomUUID()];
      const claimed: PushRow[] = [];
      for (const candidate of batch) {
        const { id, project, round } = candidate;
        const old = known.get(id);
        if (dueAt(candidate, old, delayMs) > now) continue;
        const fresh = { team, item_id: id, project, round, hash: null, sequence };
        const base = candidate.hasRow(old) ? old : { ...fresh, attempts: 0 };
        const row = { ...base, attempts: base.attempts + 1, claimed_at: now, retry_at: now + CLAIM_MS };
        // Give the item its own sequence id. With that of a failed summary, the first item sent would count as all of
        // them.
        if (batch.length === 1 && isShared(row, known)) row.sequence = sequence;
        const insert = sql.insertInto("push_items").values(row);
        await insert.onConflict((conflict) => conflict.columns(["team", "item_id"]).doUpdateSet(row)).execute();
        claimed.push(row);
      }
      return claimed;
    });

  async function publishOne(candidate: PushCandidate, row: PushRow): Promise<void> {
    if (row.attempts > 1 && (await hasMessage(settings, row.sequence))) return;
    const secret = candidate.hasOptions && (await isPrivate(settings)) ? newSecret() : undefined;
    if (secret) await update([row], { hash: hashOf(secret) });
    await publish(settings, { ...candidate.message(secret), sequence_id: row.sequence });
  }

  async function send(batch: PushCandidate[]): Promise<void> {
    const rows = await claim(batch);
    const [row] = rows;
    if (!row) return;
    try {
      if (batch.length === 1) await publishOne(batch[0] as PushCandidate, row);
      else await publish(settings, { ...summaryOf(batch.length, server.publicUrl), sequence_id: row.sequence });
      await update(rows, { retry_at: null, sequence: row.sequence });
    } catch (error) {
      server.report(error);
      await update(rows, { retry_at: retryAt(row.attempts) });
    }
  }

  /**
   * Deletes the rows of closed items. Each is kept for a day after its push, so that undoing an answer does not push
   * again.
   */
  async function deleteOldRows(listed: ProjectListing[], rows: Map<string, PushRow>): Promise<void> {
    const old = [...rows.values()].filter((row) => !isOnPhone(row) && row.claimed_at < Date.now() - BUTTON_LIFETIME_MS);
    const gone = old.flatMap(({ project, item_id }) => {
      const { inbox, fault } = listed.find((each) => each.project.key === project) ?? {};
      return fault || inbox?.items.some((item) => item.id === item_id && isOpen(item)) ? [] : item_id;
    });
    if (gone.length === 0) return;
    await write([], ({ sql }) =>
      sql.deleteFrom("push_items").where("team", "=", team).where("item_id", "in", gone).execute(),
    );
  }

  /** Sends the next push that is due, and returns when to run again. The lists are read again for each push. */
  return async function look(): Promise<number | undefined> {
    // Read the rows before the lists, so that an item which another process has just pushed does not seem to be gone.
    const rows = await rowsIn(read);
    const listed = await (await server.inboxes(team)).projects();
    // A fault in the conversations' records must not hold up the items' pushes.
    const waits = await readWaits(server, team).catch(ignoreError("read the prompts to push"));
    // Remove before sending, because the push after a snooze reuses the old push's row.
    const removal = await removeNext(listed, waits, [...rows.values()]);
    if (removal <= Date.now()) return removal;
    const candidates = candidatesIn(listed, waits, server, settings);
    const timeFor = (candidate: PushCandidate): number => dueAt(candidate, rows.get(candidate.id), delayMs);
    const due = candidates.filter((candidate) => timeFor(candidate) <= Date.now());
    if (due.length > 0) await send(due.length > MAX_SEPARATE_PUSHES ? due : due.slice(0, 1));
    else await deleteOldRows(listed, rows);
    const next = candidates.reduce((first, each) => Math.min(first, timeFor(each)), removal);
    return next === Infinity ? undefined : next;
  };
}
