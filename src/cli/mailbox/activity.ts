import { timeOf } from "../../inbox/item.ts";
import { MINUTE } from "../../inbox/limits.ts";
import type { MailboxClient } from "../../mailbox/client.ts";
import { messageLine, taskLine } from "./listing.ts";

const MOST = 1000;

/** A message is dated before it is stored, so each look goes back a little. */
const OVERLAP_MS = MINUTE;

/** The latest messages and task changes from `time` on, oldest first. */
export async function activitySince(client: MailboxClient, time: number) {
  const messages = (await client.messages(time, MOST)).reverse();
  const tasks = await client.tasks({ limit: MOST, since: time });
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

type Happening = Awaited<ReturnType<typeof activitySince>>[number];

/** Shows each once, until the process is ended. */
export async function followActivity(
  client: MailboxClient,
  start: number,
  show: (happening: Happening) => void,
): Promise<never> {
  let time = start;
  let shown = new Set<string>();

  async function look(): Promise<undefined> {
    const lookedAt = Date.now();
    const happenings = await activitySince(client, time);
    for (const happening of happenings) if (!shown.has(happening.key)) show(happening);
    shown = new Set(happenings.map(({ key }) => key));
    time = Math.max(start, lookedAt - OVERLAP_MS);
  }

  return client.follow(look);
}
