import { waitFor } from "../database/wait.ts";
import type { Arguments } from "../inbox/arguments.ts";
import { DAY } from "../inbox/limits.ts";
import { call, type MailboxOutput } from "./calls.ts";
import { type Mailbox, scoped } from "./context.ts";
import { listLeases } from "./leases.ts";
import type { MailboxMessage } from "./message.ts";
import { messagesSince, readThread } from "./message-queries.ts";
import { listTasks, type TaskFilter } from "./task-list.ts";
import type { MailboxToolName } from "./tools.ts";

/** The operations that the command line needs from a mailbox, whether it is on this machine or on a server. */
export interface MailboxClient {
  call<Name extends MailboxToolName>(name: Name, args?: Arguments): Promise<MailboxOutput<Name>>;
  thread(id: string): Promise<MailboxMessage[]>;
  messages(since: number, limit: number): Promise<MailboxMessage[]>;
  tasks(filter: TaskFilter): Promise<MailboxOutput<"a2a_list_tasks">["tasks"]>;
  leases(): ReturnType<typeof listLeases>;
  /** Calls `check` now and after each change, until it fails. */
  follow(check: () => Promise<undefined>): Promise<never>;
  /** The mailbox itself, if it is on this machine. */
  mailbox?: Mailbox;
}

export const clientOf = (mailbox: Mailbox): MailboxClient => ({
  mailbox,
  call: (name, args) => call(mailbox, name, args),
  thread: (id) => readThread(mailbox, id),
  messages: (since, limit) => messagesSince(mailbox, since, limit),
  tasks: async (filter) => (await listTasks(mailbox, filter)).tasks,
  leases: () => listLeases(mailbox),
  async follow(check) {
    for (;;) await waitFor(mailbox.database, scoped(mailbox), { ms: DAY }, check);
  },
});
