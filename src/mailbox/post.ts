import { type Insertable, type Kysely, sql as raw } from "kysely";
import { prepared } from "../database/prepared.ts";
import { InboxError } from "../inbox/error.ts";
import { SECOND } from "../inbox/limits.ts";
import type { Change, Mailbox } from "./context.ts";
import { MAILBOX_LIMITS } from "./limits.ts";
import { announce, bury, messagesOf, OUTSTANDING, PRIORITIES, requireMessage, statusOf } from "./message.ts";
import { newId } from "./names.ts";
import type { Tables } from "./schema.ts";
import { foldedTextOf } from "./search-index.ts";
import type { Input } from "./tools.ts";

type Essentials = "sender" | "recipient" | "subject" | "body";
export type Letter = Pick<Input<"msg_send">, Essentials> & Partial<Input<"msg_send">> & { created_at?: number };

export interface Posted {
  id: string;
  thread_id: string;
  /** Then the ids are those of the first message with that `dedup_key`. */
  isDuplicate?: boolean;
  isBuried?: boolean;
}

const COLUMNS = [
  ...["team", "id", "thread_id", "sender", "recipient", "subject", "body", "attachments", "rank"],
  ...["require_ack", "in_reply_to", "dedup_key", "created_at", "expires_at", "folded_text"],
] as (keyof NewRow)[];

type NewRow = Omit<Insertable<Tables["mailbox_messages"]>, "status" | "is_indexed">;

const insertMessage = prepared((sql: Kysely<Tables>, row: NewRow) =>
  sql
    .insertInto("mailbox_messages")
    .values({
      ...(Object.fromEntries(COLUMNS.map((column) => [column, row[column]])) as NewRow),
      status: raw`'pending'`,
      is_indexed: raw`0`,
    })
    .onConflict((conflict) => conflict.doNothing()),
);

/** Changes no row when the box may be full. On PostgreSQL it locks the row either way. */
const addToBox = prepared((sql: Kysely<Tables>, { team, recipient }: NewRow) =>
  sql
    .insertInto("mailbox_boxes")
    .values({ team, name: recipient, load: raw`1` })
    .onConflict((conflict) =>
      conflict
        .columns(["team", "name"])
        .doUpdateSet({ load: raw`mailbox_boxes.load + 1` })
        .where("mailbox_boxes.load", "<", raw.lit(MAILBOX_LIMITS.outstanding)),
    ),
);

/** Whether the box has room for the message that was just stored. */
async function hasRoom(mailbox: Mailbox, { sql }: Change, row: NewRow): Promise<boolean> {
  if ((await addToBox(sql, row)).numAffectedRows) return true;
  const { load } = await messagesOf(mailbox, sql)
    .select(({ fn }) => fn.countAll<number>().as("load"))
    .where("recipient", "=", row.recipient)
    .where("status", "in", OUTSTANDING)
    .where("expires_at", ">", Date.now())
    .executeTakeFirstOrThrow();
  await sql
    .updateTable("mailbox_boxes")
    .set({ load })
    .where("team", "=", row.team)
    .where("name", "=", row.recipient)
    .execute();
  return load <= MAILBOX_LIMITS.outstanding;
}

/** The sender's earlier message with this `dedup_key`. One that has expired is buried instead, which frees the key. */
export async function findDuplicate(
  mailbox: Mailbox,
  change: Change,
  { sender, dedup_key }: Pick<Letter, "sender" | "dedup_key">,
): Promise<Posted | undefined> {
  if (dedup_key === undefined) return undefined;
  const first = await messagesOf(mailbox, change.sql)
    .select(["seq", "id", "thread_id", "status", "expires_at"])
    .where("dedup_key", "=", dedup_key)
    .where("sender", "=", sender)
    .executeTakeFirst();
  if (!first) return undefined;
  if (statusOf(first, Date.now()) !== "expired") return { id: first.id, thread_id: first.thread_id, isDuplicate: true };
  await bury(mailbox, change, [first.seq], "expired");
  return undefined;
}

/** Stores one message. Who may send it has been settled. A full mailbox refuses it, or sends it to the dead letters. */
export async function post(
  mailbox: Mailbox,
  change: Change,
  letter: Letter,
  whenFull: "refuse" | "bury",
): Promise<Posted> {
  const { cipher } = mailbox.database;
  const { sender, recipient, dedup_key = null, created_at = Date.now() } = letter;
  const row = {
    team: mailbox.team,
    id: newId("msg", created_at),
    thread_id: letter.thread_id ?? newId("thr", created_at),
    sender,
    recipient,
    subject: cipher.seal(letter.subject),
    body: cipher.seal(letter.body),
    attachments: letter.attachments?.length ? cipher.seal(JSON.stringify(letter.attachments)) : null,
    rank: PRIORITIES.indexOf(letter.priority ?? "normal"),
    require_ack: Number(letter.require_ack ?? false),
    in_reply_to: letter.in_reply_to ?? null,
    dedup_key,
    folded_text: foldedTextOf(cipher, letter.subject, letter.body),
    created_at,
    expires_at: created_at + Math.round((letter.ttl_seconds ?? mailbox.ttlSeconds) * SECOND),
  };

  if (!(await insertMessage(change.sql, row)).numAffectedRows) {
    return (await findDuplicate(mailbox, change, letter)) ?? post(mailbox, change, letter, whenFull);
  }
  const isBuried = !(await hasRoom(mailbox, change, row));
  if (isBuried && whenFull === "refuse") {
    throw new InboxError(
      "limit",
      `${recipient} has ${MAILBOX_LIMITS.outstanding} messages outstanding, the most a mailbox holds. Send again once it has read some.`,
    );
  }
  announce(mailbox, change, row);
  if (isBuried)
    await bury(mailbox, change, [(await requireMessage(mailbox, change.sql, row.id, sender)).seq], "mailbox full");
  return { id: row.id, thread_id: row.thread_id, isBuried };
}
