import { DAY } from "../inbox/limits.ts";
import { agentNames } from "./agents.ts";
import type { Change, Mailbox } from "./context.ts";
import { refusalWithHint } from "./hints.ts";
import { MAILBOX_LIMITS } from "./limits.ts";
import { newId } from "./names.ts";
import { findDuplicate, post } from "./post.ts";
import { actAs } from "./presence.ts";
import { checkRate } from "./send.ts";
import type { Input } from "./tools.ts";

/** Every other agent. When those are too many, the ones that have been away for a day are counted and left out. */
async function audienceOf(mailbox: Mailbox, change: Change, sender: string) {
  const others = async (since?: number) => (await agentNames(mailbox, change, since)).filter((name) => name !== sender);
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
export function broadcast(mailbox: Mailbox, { dedup_key, ...letter }: Input<"msg_broadcast">) {
  const copyFor = (recipient: string) => ({
    ...letter,
    recipient,
    dedup_key: dedup_key && `broadcast ${recipient} ${dedup_key}`,
  });
  return actAs(mailbox, letter.sender, [], async (change) => {
    const { recipients, left_out } = await audienceOf(mailbox, change, letter.sender);
    let earlierThread: string | undefined;
    for (const name of recipients) earlierThread ??= (await findDuplicate(mailbox, change, copyFor(name)))?.thread_id;
    if (!earlierThread) await checkRate(mailbox, change, letter.sender);
    const thread_id = earlierThread ?? newId("thr", Date.now());
    const message_ids: string[] = [];
    const full: string[] = [];
    for (const recipient of recipients) {
      const { id, isBuried } = await post(mailbox, change, { ...copyFor(recipient), thread_id }, "bury");
      isBuried ? full.push(recipient) : message_ids.push(id);
    }
    const dead_lettered = full.length > 0 ? full : undefined;
    return { broadcast: true, recipients: message_ids.length, message_ids, thread_id, dead_lettered, left_out };
  });
}
