import type { Command } from "commander";
import type { Installation } from "../../local/installation.ts";
import { print } from "../output.ts";
import type { MailboxVerbName } from "./verbs.ts";

/** Declares the `agent-inbox mailbox` subcommands and their options. */

const FROM = ["--from <name>", "the sender (default: user, or AGENT_INBOX_AGENT under an agent)"];
const LIMIT = ["--limit <n>", "at most this many, up to 100"];
const OFFSET = ["--offset <n>", "leave out this many first"];
const SUBJECT = ["--subject <text>", "default: the first line"];
const PRIORITY = ["--priority <level>", "high, normal or low"];

/** Each verb's arguments, what it does, and its options. Its code loads when it runs. */
const VERBS: Record<MailboxVerbName | "guide", [takes: string, summary: string, ...options: string[][]]> = {
  agents: ["", "List the agents and their presence"],
  read: ["<agent>", "Show what waits for an agent, without fetching it", LIMIT],
  show: ["<id>", "Show a thread, a message in its thread, or a task"],
  search: ["<words...>", "Find text in messages", LIMIT, OFFSET],
  send: [
    "<agent> <words...>",
    "Send a message. - reads it from standard input",
    FROM,
    SUBJECT,
    PRIORITY,
    ["--reply-to <id>", "the message that this answers"],
    ["--require-ack", "it keeps coming back until the agent acks it"],
  ],
  broadcast: ["<words...>", "Send a message to every agent", FROM, SUBJECT, PRIORITY],
  delegate: ["<agent> <words...>", "Give an agent a task", FROM],
  tasks: ["[agent]", "List the open tasks, then the finished ones", LIMIT, OFFSET],
  cancel: ["<id>", "Withdraw a message or cancel a task", FROM],
  leases: ["", "List who holds what"],
  activity: [
    "",
    "Show recent messages and tasks",
    ["--minutes <n>", "how far back (default: 30)"],
    ["-f, --follow", "keep showing them"],
  ],
  dead: ["", "List the dead letters", LIMIT, OFFSET],
  retry: ["<id>", "Send a dead letter again"],
  purge: ["", "Delete all dead letters"],
  import: ["<file>", "Copy agents, outstanding messages and open tasks from agent-mailbox-mcp's database"],
  call: ["<tool> [json]", "Call any mailbox tool, for agents that have only a shell"],
  guide: ["", "Print the guide for agents"],
};

export function addMailbox(program: Command, installation: Installation): void {
  const mailbox = program.command("mailbox").description("See and send messages and tasks between agents");
  for (const [name, [takes, summary, ...options]] of Object.entries(VERBS)) {
    const command = mailbox.command(`${name} ${takes}`.trim()).description(summary);
    for (const [flags = "", description] of [...options, ["--json", "print JSON"]]) command.option(flags, description);
    command.action(async () =>
      name === "guide"
        ? print((await import("../../mailbox/guide.ts")).GUIDE)
        : (await import("./run.ts")).runVerb(installation, name as MailboxVerbName, command),
    );
  }
}
