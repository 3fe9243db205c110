import { ignoreError } from "../inbox/debug.ts";
import type { Installation } from "../local/installation.ts";
import type { Listener } from "../previews/previews.ts";
import type { Mailbox } from "./context.ts";
import { THIS_PROCESS } from "./liveness.ts";
import { openLocalMailbox } from "./local.ts";
import { actAs, leave } from "./presence.ts";
import { type Notify, relayPreviews } from "./previews.ts";
import { keepUp } from "./upkeep.ts";

/** One process's open connection to this machine's mailbox. */
export interface MailboxConnection {
  mailbox: Mailbox;
  noteCall(): void;
  end(): Promise<void>;
}

export interface ConnectionOptions extends Pick<Mailbox, "boundTo" | "store"> {
  listener?: Listener;
  notify?: Notify;
}

/** Opens the mailbox as a connection that can own names, and keeps it up until it ends. */
export async function connectToMailbox(
  installation: Pick<Installation, "root">,
  { boundTo, store, listener, notify }: ConnectionOptions,
): Promise<MailboxConnection> {
  const connection = { id: crypto.randomUUID(), process: THIS_PROCESS, names: new Set<string>() };
  const { mailbox, close } = await openLocalMailbox(installation, { boundTo, store, connection });
  // If the name is taken, each call says so.
  if (boundTo) await actAs(mailbox, boundTo, [], async () => undefined).catch(ignoreError("take the mailbox name"));
  const upkeep = keepUp(mailbox);
  const ending = new AbortController();
  const relaying = listener && relayPreviews(mailbox, listener, ending.signal, notify);
  let ended: Promise<void> | undefined;

  async function end(): Promise<void> {
    upkeep.stop();
    ending.abort();
    await relaying?.catch(ignoreError("relay previews"));
    await leave(mailbox).finally(close);
  }

  return { mailbox, noteCall: upkeep.noteCall, end: () => (ended ??= end()) };
}
