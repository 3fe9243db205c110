import { InboxError } from "../inbox/error.ts";

/** Who reads a refusal: a caller of the tools, of the command or of A2A, or the person at the web app. */
type Reader = "tool" | "command" | "page" | "a2a";

const UNKNOWN_AGENT = "Have it use the mailbox first.";

/** The ways out that differ by reader. The mailbox itself words them for `tool`. */
export const HINTS = {
  message: {
    tool: "Find its id with msg_search.",
    command: "Find its id with `agent-inbox mailbox search WORDS`.",
    page: "Look for it under Conversations.",
  },
  task: {
    tool: "Find its id with a2a_list_tasks.",
    command: "Find its id with `agent-inbox mailbox tasks`.",
    page: "Look for it under Tasks.",
    a2a: "Find its id with ListTasks.",
  },
  deadLetter: {
    tool: "See dlq_list.",
    command: "See `agent-inbox mailbox dead`.",
    page: "Look for it under Dead letters.",
  },
  agent: { tool: "Have it call agent_register.", command: UNKNOWN_AGENT, page: UNKNOWN_AGENT, a2a: UNKNOWN_AGENT },
  crowd: { tool: "Use msg_send.", command: "Use `agent-inbox mailbox send`.", page: "Write to each in turn." },
  takenName: {
    tool: "Use another name, or end that one: agent_register with replace: true.",
    command: "End that one, or use another name.",
    page: "Use another name, or tick the box to end that one.",
  },
} satisfies Record<string, Partial<Record<Reader, string>> & { tool: string }>;

const FIELDS = { recipient: "The agent's name", to_agent: "The agent's name", agent: "The agent's name" };

/** What a reader calls the argument that a refusal starts with. */
const ARGUMENTS: Partial<Record<Reader, Record<string, string>>> = {
  page: FIELDS,
  command: {
    ...FIELDS,
    sender: "--from",
    from_agent: "--from",
    in_reply_to: "--reply-to",
    message_id: "The id",
    task_id: "The id",
    dlq_id: "The id",
  },
};

/** The same refusal in the reader's terms. It goes by the words, because only those come back from a server. */
export function wordedFor<Thrown>(reader: Reader, error: Thrown): Thrown | InboxError {
  if (!(error instanceof InboxError)) return error;
  let { message } = error;
  for (const hint of Object.values<Partial<Record<Reader, string>>>(HINTS)) {
    for (const words of Object.values(hint)) message = message.replace(words, hint[reader] ?? words);
  }
  for (const [argument, name] of Object.entries(error.code === "invalid" ? (ARGUMENTS[reader] ?? {}) : {})) {
    message = message.replace(new RegExp(`^${argument}(?= (?:must|is) )`), name);
  }
  return message === error.message ? error : new InboxError(error.code, message, { cause: error });
}
