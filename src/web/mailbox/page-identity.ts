import { signal } from "@preact/signals";
import type { MailboxToolName } from "../../mailbox/tools.ts";
import type { PageIdentity } from "../../server/mailbox/open.ts";
import { newId } from "../ids.ts";
import { api, isPerson, me } from "../session.ts";

/** Holds the agent that the page acts as, and calls the mailbox's tools under that name. */

/** The agent that this page acts as. Without one it observes. Only the page knows this: the server holds nothing for it. */
export const pageIdentity = signal<PageIdentity | undefined>(undefined);

/** The name that a message from this page carries. */
export const senderName = (): string =>
  pageIdentity.value?.agent ?? (isPerson.value ? "user" : (me.value?.subject ?? ""));

export const callTool = <Reply>(name: MailboxToolName, args: object): Promise<Reply> =>
  api("POST", `mailbox/${name}`, { args, seat: pageIdentity.value });

/** The `dedup_key` of each send that the server has not confirmed, by the send's content. */
const unconfirmedKeys = new Map<string, string>();

/** Calls a tool that sends something. If the reply is lost and the person sends the same again, it arrives once. */
export async function sendOnce(name: MailboxToolName, args: object): Promise<void> {
  const content = JSON.stringify([name, args]);
  const dedup_key = unconfirmedKeys.get(content) ?? newId();
  unconfirmedKeys.set(content, dedup_key);
  await callTool(name, { ...args, dedup_key });
  unconfirmedKeys.delete(content);
}

/** Starts acting as an agent, once the server has agreed that this page may use the name. */
export async function activate(name: string): Promise<void> {
  const { agent } = await api<PageIdentity>("POST", "mailbox/msg_count", {
    args: { agent: name },
    seat: { agent: name },
  });
  pageIdentity.value = { agent };
}

export function observe(): void {
  pageIdentity.value = undefined;
}
