import { type Change, type Mailbox, type MailboxEvent, scoped } from "./context.ts";

/** Every change to a message or a task passes here, inside its transaction. */
export async function emit(mailbox: Mailbox, change: Change, event: MailboxEvent): Promise<void> {
  change.signal(scoped(mailbox));
  if ("message" in event) change.signal(scoped(mailbox, "agent", event.message.recipient));
  else change.signal(scoped(mailbox, "task", event.task.id), scoped(mailbox, "agent", event.task.to_agent));
  await mailbox.onEvent?.(change, event);
}
