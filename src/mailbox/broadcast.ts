import { DAY } from "../inbox/limits.ts";
import { agentNames } from "./agents.ts";
import type { Mailbox, MailboxTransaction } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { MAILBOX_LIMITS } from "./limits.ts";
import { newId } from "./names.ts";
import { actAs } from "./presence.ts";
import { checkRate } from "./send.ts";
import { findDuplicate, storeMessage } from "./store-message.ts";
import type { MailboxInput } from "./tools.ts";

/** The `msg_broadcast` tool, which sends one message to every other agent. */

/** Returns every agent but the sender. If those are too many, it leaves out and counts the ones inactive for a day. */
async function recipientsOf(mailbox: Mailbox, transaction: MailboxTransaction, sender: string) {
  const others = async (since?: number) =>
    (await agentNames(mailbox, transaction, since)).filter((name) => name !== sender);
  const most = MAILBOX_LIMITS.recipients;
  const all = await others();
  const recipients = all.length > most ? await others(Date.now() - DAY) : all;
  if (recipients.length <= most) return { recipients, left_out: all.length - recipients.length || undefined };
  const problem = `A broadcast reaches ${most} agents at most, and there are ${recipients.length}.`;
  throw refusalWithHint("limit", { hint: "tooManyRecipients", problem });
}

/**
 * Sends a copy to every other agent, all in one thread. A copy for a full mailbox goes to the dead letters. A repeat with
 * the same `dedup_key` reaches only those who have no copy yet.
 */
export function broadcast(mailbox: Mailbox, { dedup_key, ...outgoing }: MailboxInput<"msg_broadcast">) {
  const copyFor = (recipient: string) => ({
    ...outgoing,
    recipient,
    dedup_key: dedup_key && `broadcast ${recipient} ${dedup_key}`,
  });
  return actAs(mailbox, outgoing.sender, [], async (transaction) => {
    const { recipients, left_out } = await recipientsOf(mailbox, transaction, outgoing.sender);
    let earlierThread: string | undefined;
    for (const name of recipients)
      earlierThread ??= (await findDuplicate(mailbox, transaction, copyFor(name)))?.thread_id;
    if (!earlierThread) await checkRate(mailbox, transaction, outgoing.sender);
    const thread_id = earlierThread ?? newId("thr", Date.now());
    const message_ids: string[] = [];
    const full: string[] = [];
    for (const recipient of recipients) {
      const { id, isDeadLetter } = await storeMessage(
        mailbox,
        transaction,
        { ...copyFor(recipient), thread_id },
        "dead-letter",
      );
      isDeadLetter ? full.push(recipient) : message_ids.push(id);
    }
    const dead_lettered = full.length > 0 ? full : undefined;
    return { broadcast: true, recipients: message_ids.length, message_ids, thread_id, dead_lettered, left_out };
  });
}
