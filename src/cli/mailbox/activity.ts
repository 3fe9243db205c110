import { timeOf } from "../../inbox/item.ts";
import { MINUTE } from "../../inbox/limits.ts";
import type { MailboxClient } from "../../mailbox/client.ts";
import { messageLine, taskLine } from "./format.ts";

/** The `mailbox activity` command: recent messages and task changes, once or as they happen. */

const MAX_ENTRIES = 1000;

/** How far each check goes back, because a message gets its time shortly before it is stored. */
const OVERLAP_MS = MINUTE;

/** Returns the latest messages and task changes from `time` on, oldest first. */
export async function activitySince(client: MailboxClient, time: number) {
  const messages = (await client.messages(time, MAX_ENTRIES)).reverse();
  const tasks = await client.tasks({ limit: MAX_ENTRIES, since: time });
  return [
    ...messages.map((value) => ({ key: value.id, at: timeOf(value.created_at), value, text: messageLine(value) })),
    ...tasks.map((value) => ({
      key: value.id + value.updated_at,
      at: timeOf(value.updated_at),
      value,
      text: taskLine(value),
    })),
  ].sort((a, b) => a.at - b.at);
}

type ActivityEntry = Awaited<ReturnType<typeof activitySince>>[number];

/** Shows each new entry once, until the process ends. */
export async function followActivity(
  client: MailboxClient,
  start: number,
  show: (entry: ActivityEntry) => void,
): Promise<never> {
  let time = start;
  let shown = new Set<string>();

  async function check(): Promise<undefined> {
    const lookedAt = Date.now();
    const entries = await activitySince(client, time);
    for (const entry of entries) if (!shown.has(entry.key)) show(entry);
    shown = new Set(entries.map(({ key }) => key));
    time = Math.max(start, lookedAt - OVERLAP_MS);
  }

  return client.follow(check);
}
