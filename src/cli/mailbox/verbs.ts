import { homedir } from "node:os";
import { resolve } from "node:path";
import { text as readText } from "node:stream/consumers";
import { parse } from "../../arguments/parse.ts";
import { settingsFrom } from "../../database/settings.ts";
import { type Arguments, isRecord } from "../../inbox/arguments.ts";
import { InboxError } from "../../inbox/error.ts";
import { MINUTE } from "../../inbox/limits.ts";
import { excerpt, plural } from "../../inbox/text.ts";
import type { Installation } from "../../local/installation.ts";
import { USER } from "../../mailbox/names.ts";
import type { Office } from "../../mailbox/office.ts";
import { MAILBOX_TOOLS, type ToolName } from "../../mailbox/tools.ts";
import { print, printJson } from "../output.ts";
import { activitySince, followActivity } from "./activity.ts";
import { agentLine, leaseLine, listed, messageLine, messageText, taskLine, taskText } from "./listing.ts";

interface Invocation {
  installation: Installation;
  office: Office;
  words: string[];
  options: Arguments;
  from: string | undefined;
}

/** `value` is what `--json` prints. */
export type Verb = (invocation: Invocation) => Promise<{ value: unknown; text?: string }>;

function senderOf({ from }: Invocation): string {
  if (from) return from;
  throw new InboxError("invalid", "Only the person is user. Give your own name with --from.");
}

const bodyOf = async (words: string[]): Promise<string> =>
  words.join(" ") === "-" ? (await readText(process.stdin)).trimEnd() : words.join(" ");

async function letterOf(invocation: Invocation, words: string[]) {
  const { subject, priority } = invocation.options;
  const sender = senderOf(invocation);
  const body = await bodyOf(words);
  return { sender, body, priority, subject: subject ?? (excerpt(body.trim().split("\n")[0] ?? "", 80) || "(none)") };
}

function argumentsIn(json: string): Arguments {
  try {
    const args = JSON.parse(json);
    if (isRecord(args)) return args;
  } catch {}
  throw new InboxError("invalid", `The arguments must be one JSON object, like '{"agent": "reviewer"}'.`);
}

const isTask = (id: string): boolean => id.startsWith("task-");

export const VERBS = {
  async agents({ office }) {
    const value = (await office.call("msg_list_agents")).agents;
    return { value, text: listed(value, agentLine, "No agent yet. Give one `agent-inbox mcp --tools mailbox`.") };
  },
  async read({ office, words: [agent], options: { limit = 100 } }) {
    const { messages } = await office.call("msg_read_inbox", { agent, limit, peek: true });
    return { value: messages, text: listed(messages, messageText, `Nothing waits for ${agent}.`, "\n\n") };
  },
  async show({ office, words: [id = ""] }) {
    if (isTask(id)) {
      const { task } = await office.call("a2a_get_task", { task_id: id });
      return { value: task, text: taskText(task) };
    }
    const value = await office.thread(id);
    return { value, text: value.map(messageText).join("\n\n") };
  },
  async search({ office, words, options: { limit } }) {
    const { messages } = await office.call("msg_search", { query: words.join(" "), limit });
    return { value: messages, text: listed(messages, messageLine, "No message holds that.") };
  },
  async send(invocation) {
    const {
      office,
      words: [recipient, ...words],
      options,
    } = invocation;
    const extras = { recipient, in_reply_to: options.replyTo, require_ack: options.requireAck };
    const value = await office.call("msg_send", { ...(await letterOf(invocation, words)), ...extras });
    const isKnown =
      value.recipient === USER ||
      (await office.call("msg_list_agents")).agents.some(({ name }) => name === value.recipient);
    const doubt = isKnown ? "" : " No agent has used that name yet, so the message waits for one.";
    return { value, text: `Sent ${value.message_id} to ${value.recipient}.${doubt}` };
  },
  async broadcast(invocation) {
    const value = await invocation.office.call("msg_broadcast", await letterOf(invocation, invocation.words));
    const full = value.dead_lettered ? ` These mailboxes are full: ${value.dead_lettered.join(", ")}.` : "";
    const away = value.left_out ? ` Left out: ${plural(value.left_out, "agent")}, away for over a day.` : "";
    return { value, text: `Sent to ${plural(value.recipients, "agent")}.${full}${away}` };
  },
  async delegate(invocation) {
    const [to_agent, ...words] = invocation.words;
    const task = { from_agent: senderOf(invocation), to_agent, message: await bodyOf(words) };
    const value = await invocation.office.call("a2a_submit_task", task);
    return { value, text: `Gave ${value.task_id} to ${value.to_agent}.` };
  },
  async tasks({ office, words: [agent], options }) {
    const filter = parse(MAILBOX_TOOLS.a2a_list_tasks.shape, { agent: agent ?? USER, limit: options.limit });
    const value = await office.tasks(agent ? filter : { limit: filter.limit });
    return { value, text: listed(value, taskLine, "No tasks.") };
  },
  async cancel(invocation) {
    const {
      office,
      words: [id = ""],
    } = invocation;
    const value = isTask(id)
      ? await office.call("a2a_cancel_task", { task_id: id })
      : await office.call("msg_cancel", { sender: senderOf(invocation), message_id: id });
    return { value, text: `Cancelled ${id}.` };
  },
  async leases({ office }) {
    const value = await office.leases();
    return { value, text: listed(value, leaseLine, "Nothing is held.") };
  },
  async activity({ office, options }) {
    const { minutes } = parse(MAILBOX_TOOLS.msg_activity_feed.shape, options);
    const start = Math.round(Date.now() - minutes * MINUTE);
    if (options.follow)
      await followActivity(office, start, ({ value, text }) => (options.json ? printJson(value) : print(text)));
    const happenings = await activitySince(office, start);
    const none = `Nothing in the last ${plural(minutes, "minute")}.`;
    return { value: happenings.map(({ value }) => value), text: listed(happenings, ({ text }) => text, none) };
  },
  async dead({ office, options: { limit } }) {
    const { entries, count, total } = await office.call("dlq_list", { limit });
    const more = total > count ? `\n…and ${total - count} more.` : "";
    return { value: entries, text: listed(entries, messageLine, "No dead letters.") + more };
  },
  async retry({ office, words: [dlq_id] }) {
    const value = await office.call("dlq_retry", { dlq_id });
    return { value, text: `Sent again as ${value.new_message_id}.` };
  },
  async purge({ office }) {
    const value = await office.call("dlq_purge");
    return { value, text: `Deleted ${plural(value.removed, "dead letter")}.` };
  },
  async import({ installation, office: { mailbox }, words: [path = ""] }) {
    if (!mailbox)
      throw new InboxError("invalid", "This machine uses a server's mailbox. Run the import on the server.");
    const { importPeer } = await import("../../mailbox/import.ts");
    const { readPeerDatabase } = await import("../../mailbox/peer-database.ts");
    const file = resolve(path.replace(/^~(?=$|[\\/])/, homedir));
    const value = await importPeer(mailbox, await readPeerDatabase(installation, file, settingsFrom().key));
    const { agents, messages, tasks, dead_letters } = value;
    const dead = dead_letters > 0 ? ` ${plural(dead_letters, "more message")} went to the dead letters.` : "";
    return {
      value,
      text: `Copied ${plural(agents, "agent")}, ${plural(messages, "message")} and ${plural(tasks, "task")}.${dead}`,
    };
  },
  async call({ office, words: [tool = "", json = "{}"] }) {
    if (!Object.hasOwn(MAILBOX_TOOLS, tool)) {
      throw new InboxError(
        "not-found",
        `No tool ${excerpt(tool, 60)}. There are: ${Object.keys(MAILBOX_TOOLS).join(", ")}.`,
      );
    }
    const value = await office.call(tool as ToolName, argumentsIn(await bodyOf([json])));
    if ("error" in value) process.exitCode = 1;
    return { value };
  },
} satisfies Record<string, Verb>;

export type VerbName = keyof typeof VERBS;
