import { InboxError } from "../inbox/error.ts";
import { MINUTE } from "../inbox/limits.ts";
import { type Mailbox, type MailboxTransaction, scoped } from "./context.ts";
import { MAILBOX_LIMITS, requireRate } from "./limits.ts";
import { OPEN } from "./task-rows.ts";

/** Enforces the limits on a requester's task rate and an assignee's open tasks. */

/** Selects all of the team's tasks, including those that the caller may not see. */
const tasksIn = ({ team }: Mailbox, { sql }: MailboxTransaction) =>
  sql.selectFrom("mailbox_tasks").where("team", "=", team);

/** Refuses a requester that is over its rate. It counts the stored tasks, so that every process sees the same. */
export async function checkTaskRate(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  requester: string,
): Promise<void> {
  const most = mailbox.sendsPerMinute;
  if (!most) return;
  await transaction.lock(`${scoped(mailbox, "agent", requester)} rate`);
  const oldest = await tasksIn(mailbox, transaction)
    .select("created_at")
    .where("from_agent", "=", requester)
    // `updated_at` is indexed, and is never before `created_at`.
    .where("updated_at", ">", Date.now() - MINUTE)
    .orderBy("created_at", "desc")
    .limit(1)
    .offset(most - 1)
    .executeTakeFirst();
  requireRate(requester, `${most} tasks`, oldest?.created_at);
}

export async function checkTaskRoom(
  mailbox: Mailbox,
  transaction: MailboxTransaction,
  assignee: string,
): Promise<void> {
  await transaction.lock(`${scoped(mailbox, "agent", assignee)} tasks`);
  const { open } = await tasksIn(mailbox, transaction)
    .select(({ fn }) => fn.countAll<number>().as("open"))
    .where("to_agent", "=", assignee)
    .where("status", "in", OPEN)
    .executeTakeFirstOrThrow();
  if (open < MAILBOX_LIMITS.outstanding) return;
  throw new InboxError(
    "limit",
    `${assignee} has ${MAILBOX_LIMITS.outstanding} tasks open, the most an agent holds. Cancel some, or send again once it has ended some.`,
  );
}
