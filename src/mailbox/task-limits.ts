import { InboxError } from "../inbox/error.ts";
import { MINUTE } from "../inbox/limits.ts";
import { type Mailbox, type MailboxTransaction, scoped } from "./context.ts";
import { MAILBOX_LIMITS, requireRate } from "./limits.ts";
import { OPEN } from "./task-rows.ts";

/** All of the team's, whichever of them the visitor may see. */
const tasksIn = ({ team }: Mailbox, { sql }: MailboxTransaction) =>
  sql.selectFrom("mailbox_tasks").where("team", "=", team);

/** Counted from the tasks themselves, so that every process sees the same. */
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
    // The index has this time, which is never before the other.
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
