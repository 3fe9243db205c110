import { setTimeout as sleep } from "node:timers/promises";
import { waitFor } from "../database/wait.ts";
import { debugError } from "../inbox/debug.ts";
import { DAY, SECOND } from "../inbox/limits.ts";
import { excerpt } from "../inbox/text.ts";
import { nodeDisk } from "../local/disk.ts";
import { localFolder } from "../local/store.ts";
import {
  MAX_PREVIEWS,
  openPreviews,
  PREVIEWED_FOR_MS,
  type Preview,
  type PreviewSubscription,
} from "../previews/previews.ts";
import { followAnswers } from "./answers.ts";
import { type Mailbox, scoped } from "./context.ts";
import { messagesOf } from "./message.ts";
import { INBOX, USER } from "./names.ts";
import { actAs } from "./presence.ts";
import { textOf } from "./task-parts.ts";
import { tasksOf, withHistory } from "./task-rows.ts";

/** Finds the messages and tasks that an agent should get previews of, and relays them to its host. */

/**
 * Returns previews of the latest pending messages and new tasks from trusted senders, oldest first. It changes nothing.
 */
export async function previewsFor(mailbox: Mailbox, { agent, trusted }: PreviewSubscription): Promise<Preview[]> {
  const { read, cipher } = mailbox.database;
  const now = Date.now();
  // An agent that trusts the person also gets `inbox`'s notices, such as that an answer was withdrawn.
  const senders = trusted.includes(USER) ? [...trusted, INBOX] : trusted;
  const pending = await messagesOf(mailbox, read)
    .where("recipient", "=", agent)
    .where("status", "=", "pending")
    .where("expires_at", ">", now)
    // The concatenation stops SQLite from using the sender's index, and so reading all that these senders ever sent.
    .where((row) => row(row("sender", "||", ""), "in", senders))
    .where("created_at", ">", now - PREVIEWED_FOR_MS)
    .select(["id", "sender", "subject", "body", "created_at"])
    .orderBy("seq", "desc")
    .limit(MAX_PREVIEWS)
    .execute();
  const submitted = await tasksOf(mailbox, read)
    .where("to_agent", "=", agent)
    .where("updated_at", ">", now - PREVIEWED_FOR_MS)
    .where("status", "=", "submitted")
    .where("from_agent", "in", trusted)
    .orderBy("updated_at", "desc")
    .limit(MAX_PREVIEWS)
    .execute();

  // A preview may be written to a file, where text that is encrypted in the database must not appear.
  const shown = (text: string) => (cipher.hasKey ? undefined : excerpt(text, 200));
  const previews: Preview[] = pending.reverse().map(({ id, sender, subject, body, created_at }) => ({
    id,
    kind: "message",
    sender,
    at: created_at,
    text: shown(`${cipher.open(subject)}: ${cipher.open(body)}`),
  }));
  for (const task of submitted) {
    const text = shown(textOf((await withHistory(mailbox, read, task)).messages[0]?.parts ?? []));
    previews.push({ id: task.id, kind: "task", sender: task.from_agent, at: task.created_at, text });
  }
  return previews.sort((a, b) => a.at - b.at).slice(-MAX_PREVIEWS);
}

/** Hands a notice to the conversation, and says whether it arrived. */
export type Notify = (notice: string) => Promise<boolean>;

const RETRY_MS = 2 * SECOND;

/**
 * Relays previews until `signal` aborts: to `notify`, or without one to the agent's file. It retries while the database
 * is down, and relays nothing while another connection owns the name.
 */
export async function relayPreviews(
  mailbox: Mailbox,
  subscription: PreviewSubscription,
  signal: AbortSignal,
  notify?: Notify,
) {
  const files = openPreviews(nodeDisk, localFolder(), subscription.agent);
  let isWriter = false;

  async function relay(): Promise<undefined> {
    isWriter = false;
    await actAs(mailbox, subscription.agent, [], async () => undefined);
    isWriter = !notify;
    const previews = await previewsFor(mailbox, subscription);
    await (notify ? files.tell(previews, notify) : files.write(previews));
  }

  const answers = await followAnswers(mailbox, subscription.agent);
  while (!signal.aborted) {
    await waitFor(mailbox.database, scoped(mailbox, "agent", subscription.agent), { ms: DAY, signal }, relay)
      .catch((error) => {
        if (!signal.aborted) debugError("pass on previews", error);
        return sleep(RETRY_MS, undefined, { signal });
      })
      // The sleep rejects only when the signal aborts, which ends the loop.
      .catch(() => undefined);
  }
  await answers.stop();
  if (isWriter) await files.write([]);
}
