import { randomUUID } from "node:crypto";
import { type Item, isOpen, timeOf } from "../../inbox/item.ts";
import { DAY } from "../../inbox/limits.ts";
import type { Listed } from "../../inbox/store.ts";
import type { Server } from "../context.ts";
import { hashOf, newSecret } from "../tokens.ts";
import { noticeOf, summaryOf, type Waiting } from "./notice.ts";
import { holds, isPrivate, publish, REQUEST_MS } from "./ntfy.ts";
import { createRemover } from "./remover.ts";
import { covers, isOnPhone, type Row, retryAt, roundOf } from "./rows.ts";
import type { PushSettings } from "./settings.ts";
import { PUSH } from "./tables.ts";

export const BUTTON_LIFETIME_MS = DAY;

/** More than this many at once, as after a night with the server off, make one push. */
const SEPARATELY = 5;

/** Longer than the requests of one attempt can take. After it, a process that died is taken over from. */
const CLAIM_MS = 3 * REQUEST_MS;

/** When the item's push is due, counting from when it began to wait or block. Never, once it has gone. */
function dueAt(item: Item, row: Row | undefined, delayMs: number): number {
  if (covers(row, item)) return row.retry_at ?? Infinity;
  return Math.max(timeOf(item.createdAt), timeOf(item.rungAt), roundOf(item)) + delayMs;
}

const isShared = ({ item_id, sequence }: Row, rows: Map<string, Row>): boolean =>
  [...rows.values()].some((other) => other.sequence === sequence && other.item_id !== item_id);

/** Sends one team's pushes. Each is claimed in the database first, so any number of processes send it once. */
export async function createPusher(server: Server, settings: PushSettings) {
  const { team, delayMs, hasDetails } = settings;
  const { read, write } = await server.storage.use(PUSH);
  const removeNext = await createRemover(server, settings);
  const rowsIn = async (sql: typeof read): Promise<Map<string, Row>> => {
    const rows = await sql.selectFrom("push_items").selectAll().where("team", "=", team).execute();
    return new Map(rows.map((row) => [row.item_id, row]));
  };

  const update = (rows: Row[], values: Partial<Row>) =>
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

  const claim = (batch: Waiting[]): Promise<Row[]> =>
    write([`push:${team}`], async ({ sql }) => {
      const [known, now, sequence] = [await rowsIn(sql), Date.now(), randomUUID()];
      const claimed: Row[] = [];
      for (const { project, item } of batch) {
        const old = known.get(item.id);
        if (dueAt(item, old, delayMs) > now) continue;
        const fresh = { team, item_id: item.id, project: project.key, round: roundOf(item), hash: null, sequence };
        const base = covers(old, item) ? old : { ...fresh, attempts: 0 };
        const row = { ...base, attempts: base.attempts + 1, claimed_at: now, retry_at: now + CLAIM_MS };
        // Under the name of a summary that failed, the first of its items to go would pass for all the others.
        if (batch.length === 1 && isShared(row, known)) row.sequence = sequence;
        const insert = sql.insertInto("push_items").values(row);
        await insert.onConflict((conflict) => conflict.columns(["team", "item_id"]).doUpdateSet(row)).execute();
        claimed.push(row);
      }
      return claimed;
    });

  async function publishOne(waiting: Waiting, row: Row): Promise<void> {
    if (row.attempts > 1 && (await holds(settings, row.sequence))) return;
    const secret = waiting.item.options && (await isPrivate(settings)) ? newSecret() : undefined;
    if (secret) await update([row], { hash: hashOf(secret) });
    await publish(settings, { ...noticeOf(waiting, server.publicUrl, hasDetails, secret), sequence_id: row.sequence });
  }

  async function send(batch: Waiting[]): Promise<void> {
    const rows = await claim(batch);
    const [row] = rows;
    if (!row) return;
    try {
      if (batch.length === 1) await publishOne(batch[0] as Waiting, row);
      else await publish(settings, { ...summaryOf(batch.length, server.publicUrl), sequence_id: row.sequence });
      await update(rows, { retry_at: null, sequence: row.sequence });
    } catch (error) {
      server.report(error);
      await update(rows, { retry_at: retryAt(row.attempts) });
    }
  }

  /** A row outlives its item by a day, so that undoing an answer does not push again. */
  async function forget(listed: Listed[], rows: Map<string, Row>): Promise<void> {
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

  /** Sends the next push that is due, and says when to look again. Each push gets a fresh look at the inboxes. */
  return async function look(): Promise<number | undefined> {
    // The rows first, so that an item which another process has just pushed is not taken for gone.
    const rows = await rowsIn(read);
    const listed = await (await server.inboxes(team)).projects();
    // Before the next push, which after a snooze takes the old one's row.
    const removal = await removeNext(listed, [...rows.values()]);
    if (removal <= Date.now()) return removal;
    const blocking = listed.flatMap(({ project, inbox }) =>
      (inbox?.items ?? [])
        .filter((item) => isOpen(item) && item.blocking)
        .map((item) => ({ project, item, at: dueAt(item, rows.get(item.id), delayMs) })),
    );
    const due = blocking.filter(({ at }) => at <= Date.now());
    if (due.length > 0) await send(due.length > SEPARATELY ? due : due.slice(0, 1));
    else await forget(listed, rows);
    const next = blocking.reduce((first, { at }) => Math.min(first, at), removal);
    return next === Infinity ? undefined : next;
  };
}
