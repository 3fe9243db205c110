import { parse } from "../arguments/parse.ts";
import type { Arguments } from "../inbox/arguments.ts";
import { listAgents, register, setStatus } from "./agents.ts";
import { broadcast } from "./broadcast.ts";
import type { Mailbox } from "./context.ts";
import { listDeadLetters, purgeDeadLetters, retryDeadLetter } from "./dead-letters.ts";
import { acquire, checkResource, release } from "./leases.ts";
import { activityFeed, countMessages, listThreads } from "./message-queries.ts";
import { ack, cancel, readInbox } from "./receive.ts";
import { search } from "./search.ts";
import { request, send } from "./send.ts";
import { listTasks } from "./task-list.ts";
import { cancelTask, getTask, respondToTask, submitTask } from "./tasks.ts";
import { MAILBOX_TOOLS, type MailboxInput, type MailboxToolName } from "./tools.ts";

/** Maps each mailbox tool to the function that implements it. */

const OPERATIONS = {
  msg_send: send,
  msg_read_inbox: readInbox,
  msg_broadcast: broadcast,
  msg_search: search,
  msg_request: request,
  msg_list_threads: listThreads,
  msg_count: countMessages,
  msg_ack: ack,
  msg_cancel: cancel,
  agent_register: register,
  agent_set_status: setStatus,
  async msg_list_agents(mailbox) {
    const agents = await listAgents(mailbox);
    return { count: agents.length, agents };
  },
  msg_activity_feed: activityFeed,
  a2a_submit_task: submitTask,
  a2a_get_task: getTask,
  a2a_cancel_task: cancelTask,
  async a2a_list_tasks(mailbox, input) {
    return { agent: input.agent, role: input.role, ...(await listTasks(mailbox, input)) };
  },
  a2a_respond_task: respondToTask,
  resource_acquire: acquire,
  resource_release: release,
  resource_check: checkResource,
  dlq_list: listDeadLetters,
  dlq_retry: retryDeadLetter,
  dlq_purge: purgeDeadLetters,
} satisfies { [Name in MailboxToolName]: (mailbox: Mailbox, input: MailboxInput<Name>) => Promise<object> };

export type MailboxOutput<Name extends MailboxToolName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;

/**
 * Validates the arguments, which come from a model, a command line or a page, and runs a tool. A refusal is an
 * InboxError.
 */
export async function call<Name extends MailboxToolName>(
  mailbox: Mailbox,
  name: Name,
  args: Arguments = {},
): Promise<MailboxOutput<Name>> {
  const operation = OPERATIONS[name] as (mailbox: Mailbox, input: unknown) => Promise<unknown>;
  return (await operation(mailbox, parse(MAILBOX_TOOLS[name].shape, args))) as MailboxOutput<Name>;
}
