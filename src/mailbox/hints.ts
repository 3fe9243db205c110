import { type ErrorCode, InboxError } from "../inbox/error.ts";

/** Words the mailbox's refusals for whoever reads them, from the codes in an error's `details`. */

/** Who reads a refusal: a caller of the tools, of the command or of A2A, or the person at the web app. */
type Reader = "tool" | "command" | "page" | "a2a";

const UNKNOWN_AGENT = "Have it use the mailbox first.";

type Wordings = Partial<Record<Reader, string>> & { tool: string };

/** What to do after each kind of refusal, for each reader. A reader with no wording of its own gets the tools'. */
const HINTS = {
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
  tooManyRecipients: {
    tool: "Use msg_send.",
    command: "Use `agent-inbox mailbox send`.",
    page: "Write to each in turn.",
  },
  takenName: {
    tool: "Use another name, or end that one: agent_register with replace: true.",
    command: "End that one, or use another name.",
  },
} satisfies Record<string, Wordings>;

type Hint = keyof typeof HINTS;

const isHint = (code: string | undefined): code is Hint => code !== undefined && Object.hasOwn(HINTS, code);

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

interface HintedRefusal {
  hint: Hint;
  /** The sentence before the hint, which says what is wrong. */
  problem: string;
  /** A sentence after the hint, which offers another way out. */
  alternative?: string;
}

function sentencesFor(reader: Reader, { hint, problem, alternative }: HintedRefusal): string {
  const wordings: Wordings = HINTS[hint];
  return [problem, wordings[reader] ?? wordings.tool, alternative].filter(Boolean).join(" ");
}

/** Builds a refusal whose advice differs by reader. It is worded for a caller of the tools; `wordedFor` rewords it. */
export const refusalWithHint = (code: ErrorCode, details: HintedRefusal): InboxError =>
  new InboxError(code, sentencesFor("tool", details), { details: { ...details } });

/** Words a refusal for `reader`, from its `details`. Any other error is returned as it is. */
export function wordedFor<Thrown>(reader: Reader, error: Thrown): Thrown | InboxError {
  if (!(error instanceof InboxError) || !error.details) return error;
  const { code, details } = error;
  const { hint, problem, alternative, argument = "", complaint } = details;
  const reworded = (message: string) => new InboxError(code, message, { cause: error, details });
  if (isHint(hint) && problem) return reworded(sentencesFor(reader, { hint, problem, alternative }));
  return complaint ? reworded(`${ARGUMENTS[reader]?.[argument] ?? argument} ${complaint}`) : error;
}
