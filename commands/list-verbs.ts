/** The verbs that list items and waits: `list`, `all` and `history`. */
import { stateOnly } from "../src/inbox/conversations/conversation.ts";
import { InboxError } from "../src/inbox/error.ts";
import { listAllProjects } from "../src/inbox/store.ts";
import { conversationsIn } from "../src/inbox/view/agents.ts";
import { type Agents, readAgents } from "./caller.ts";
import { refuseExtra } from "./grammar.ts";
import { allText, historyText, listText } from "./listing.ts";
import type { CommandReply } from "./reply.ts";
import type { InboxVerb } from "./verbs.ts";

export const HISTORY_LENGTH = 20;

/** A listing with the agents' waits in it. Where a model could read it, it has their states only. */
function withAgents(agents: Agents, textFor: (agents: Agents) => string): CommandReply {
  const text = textFor(agents);
  const exitCode = agents.fault ? 1 : undefined;
  if (
    !agents.conversations.some(
      ({ prompts, closedPrompts, failure }) => prompts.length + closedPrompts.length > 0 || failure,
    )
  )
    return { text, exitCode };
  return {
    text,
    exitCode,
    isPrivate: true,
    publicText: textFor({ ...agents, conversations: agents.conversations.map(stateOnly) }),
  };
}

export const LIST_VERBS = {
  list: {
    takes: "",
    summary: "Show this project's open items in full, and its agents' prompts",
    async run(caller, typed, format) {
      const { store, project } = caller;
      refuseExtra(
        typed,
        `${format.ownCommand("list")}, ${format.ownCommand("all")} or ${format.ownCommand("history")}`,
      );
      const [inbox, agents] = await Promise.all([store.read(project), readAgents(caller)]);
      return withAgents(agents, (seen) => listText(project, inbox, seen, format, Date.now()));
    },
  },
  all: {
    takes: "",
    summary: "Show the open items and prompts of every project",
    run: async (caller, _, format) => ({
      text: allText(await listAllProjects(caller), await readAgents(caller), format, Date.now()),
      isPrivate: true,
    }),
  },
  history: {
    takes: "[count]",
    summary: "Show the latest closed items and prompts",
    async run(caller, typed, format) {
      const { store, project } = caller;
      const count = typed.trim() === "" ? HISTORY_LENGTH : Number(typed);
      if (!Number.isInteger(count) || count < 1)
        throw new InboxError("invalid", "Give the number of closed items to show, such as 50.");
      const items = await store.history(project, count + 1);
      const { conversations } = await readAgents(caller);
      return withAgents({ conversations: conversationsIn(project, conversations) }, (seen) =>
        historyText(items, seen.conversations, count, format, Date.now()),
      );
    },
  },
} satisfies Record<string, InboxVerb>;
