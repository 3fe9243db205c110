import * as z from "zod";
import { oneOf, seconds, sized, text, whole } from "../arguments/shapes.ts";
import { name } from "./arguments.ts";
import { MAILBOX_LIMITS as LIMITS } from "./limits.ts";

/** The names, descriptions and argument schemas of the mailbox's tools. */

const id = text(256);
const subject = text(LIMITS.subject);
const body = text(LIMITS.body);
const priority = oneOf("high", "normal", "low").default("normal");
const limit = (usual: number) => whole(1, LIMITS.page).default(usual);
const offset = whole(0, 10 ** 9).default(0);
const wait = whole(0, LIMITS.waitSeconds).default(0);
const flag = z.boolean().default(false);
const metadata = sized(z.record(z.string(), z.unknown()), 8192).optional();
const tags = z.array(text(64)).max(32, "holds more than 32 tags").optional();
const dedup_key = text(512).optional();
const resource_id = text(512);
const skill = z.object({ id: z.string(), name: z.string(), description: z.string(), tags });

/** How long `msg_request` waits for its reply by default. */
export const REQUEST_TIMEOUT_SECONDS = 120;

const tool =
  (access: "read" | "write") =>
  <Shape extends z.ZodRawShape>(description: string, shape: Shape) => ({ access, description, shape: z.object(shape) });
const read = tool("read");
const write = tool("write");

/** The names and arguments are agent-mailbox-mcp's, with additions. A `read` tool changes nothing. */
export const MAILBOX_TOOLS = {
  msg_send: write('Message an agent, or "user". To reply, give thread_id. attachments are paths or URLs.', {
    sender: name,
    recipient: name,
    subject,
    body,
    priority,
    thread_id: id.optional(),
    dedup_key,
    ttl_seconds: seconds(LIMITS.ttlSeconds).optional(),
    require_ack: flag,
    in_reply_to: id.optional(),
    attachments: z.array(text(2048)).max(LIMITS.attachments, `holds more than ${LIMITS.attachments}`).optional(),
  }),
  msg_read_inbox: write(
    "Fetch your messages, each once; require_ack ones return until msg_ack. peek only looks. After a failed read, set again to see the last fetch.",
    {
      agent: name,
      limit: limit(10),
      wait_seconds: wait,
      peek: flag,
      again: flag,
    },
  ),
  msg_broadcast: write("Message all other agents.", { sender: name, subject, body, priority, dedup_key }),
  msg_search: read("Find text in messages, newest first.", {
    query: text(1024).default(""),
    agent: name.optional(),
    limit: limit(20),
    offset,
  }),
  msg_request: write("Send, and wait for the reply in its thread (120 s; 300 at most).", {
    sender: name,
    recipient: name,
    subject,
    body,
    timeout_seconds: seconds(LIMITS.waitSeconds).default(REQUEST_TIMEOUT_SECONDS),
    dedup_key,
  }),
  msg_list_threads: read("An agent's latest threads.", { agent: name, limit: limit(10), offset }),
  msg_count: read("An agent's messages by status.", { agent: name }),
  msg_ack: write("Confirm that require_ack messages are dealt with.", {
    agent: name,
    message_ids: z.array(id).min(1, "is empty").max(LIMITS.page, `holds more than ${LIMITS.page} ids`),
  }),
  msg_cancel: write("Withdraw a message that is not acked yet.", { sender: name, message_id: id }),
  agent_register: write("Take a name and go online. replace takes it from a live connection.", {
    name,
    role: text(256).optional(),
    description: text(1024).optional(),
    url: text(512).optional(),
    skills: sized(z.array(skill), 16_384).optional(),
    version: text(32).optional(),
    replace: flag,
  }),
  agent_set_status: write("Tell the others what you are doing.", {
    agent: name,
    status: oneOf("idle", "busy", "blocked"),
    note: text(256).optional(),
    tags,
  }),
  msg_list_agents: read("Agents and their presence.", {}),
  msg_activity_feed: read("Recent traffic.", { minutes: seconds(LIMITS.ttlSeconds / 60).default(30) }),
  a2a_submit_task: write("Delegate a task.", {
    from_agent: name,
    to_agent: name,
    message: body,
    session_id: id.optional(),
    metadata,
    dedup_key,
  }),
  a2a_get_task: read("A task with its history. wait_seconds waits for a change.", { task_id: id, wait_seconds: wait }),
  a2a_cancel_task: write("Cancel a task.", { task_id: id }),
  a2a_list_tasks: read("Tasks to (default) or from an agent, open ones first.", {
    agent: name,
    role: oneOf("from", "to").default("to"),
    limit: limit(20),
    offset,
  }),
  a2a_respond_task: write("Report on a task (default: completed). Answer input-required with working.", {
    task_id: id,
    message: body,
    status: oneOf("completed", "failed", "working", "input-required").default("completed"),
    artifact_name: text(256).optional(),
    artifact_description: text(1024).optional(),
    dedup_key,
  }),
  resource_acquire: write("Take or renew a lease (default: exclusive, 300 s).", {
    resource_id,
    agent: name,
    lease_type: oneOf("exclusive", "shared").default("exclusive"),
    ttl_seconds: seconds(LIMITS.leaseSeconds).default(300),
    metadata,
  }),
  resource_release: write("Give up a lease.", { resource_id, agent: name }),
  resource_check: read("Who holds a resource.", { resource_id }),
  dlq_list: read("Dead letters: expired or undeliverable.", { limit: limit(50), offset }),
  dlq_retry: write("Send a dead letter again.", { dlq_id: id }),
  dlq_purge: { ...write("Delete all dead letters.", {}), isDestructive: true },
};

export type MailboxToolName = keyof typeof MAILBOX_TOOLS;

/** A tool's arguments once they are checked and have their defaults. */
export type MailboxInput<Name extends MailboxToolName> = z.output<(typeof MAILBOX_TOOLS)[Name]["shape"]>;

/** Set in a call's `_meta` by a client that acks each message itself, so that a result can be lost without its messages. */
export const ACKS_EVERY_FETCH = "agent-inbox/acks-every-fetch";
